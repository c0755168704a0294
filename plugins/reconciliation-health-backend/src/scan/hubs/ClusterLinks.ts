import {
  type EvaluateOptions,
  type Evaluation,
  type Observations,
  unprovenZombiesIn,
  type Snapshot,
  withoutFindings,
} from 'reconciliation-health-engine';
import type { Settings } from '../../config/Settings';
import type { LeasedCluster } from '../../database/LeasedCluster';
import type { ScanResult } from '../../database/ScanResult';
import type { Pacer } from '../../util/createPacer';
import { hash } from '../../util/hash';
import { HubSide } from './HubSide';
import type { Neighbours } from './Neighbours';
import { otherRootsOf } from './otherRootsOf';
import type { Division } from './Round';
import { SpokeSide } from './SpokeSide';

const PARENT_OUT_OF_SIGHT =
  'A cluster that may hold its parent cannot be read.';

export interface LinkedScan {
  snapshot: Snapshot;
  otherRoots: Observations['otherRoots'];
  divide(
    evaluation: Evaluation,
    options: EvaluateOptions,
    pace: Pacer,
  ): Promise<Division>;
}

/** Joins one cluster's scans to those of its hubs and spokes, through the database. */
export class ClusterLinks {
  private readonly asHub: HubSide;
  private readonly asSpoke: SpokeSide;

  constructor(
    private readonly options: {
      leased: LeasedCluster;
      neighbours: Neighbours;
      settings: Pick<Settings, 'staleAfterMs'>;
    },
  ) {
    const { leased, settings } = options;
    this.asHub = new HubSide(leased, settings.staleAfterMs);
    this.asSpoke = new SpokeSide(leased.db, leased.cluster);
  }

  /** Changes whenever another cluster has changed in a way that this one's scan depends on. */
  signature(): string {
    const { own, others } = this.sides();
    const { cluster } = this.options.leased;
    return hash(
      JSON.stringify([
        own?.identity,
        otherRootsOf(others).unreadKinds,
        others.map(({ identity, isStale, listing }) => {
          const share = listing?.spokes.get(cluster);
          const isLinked = share || own?.listing?.spokes.has(identity.name);
          const unplaced = listing?.unplaced.size && listing.unplacedDigest;
          return [identity, share, isLinked && isStale, unplaced || ''];
        }),
      ]),
    );
  }

  async join(alone: Snapshot, previous: ScanResult): Promise<LinkedScan> {
    const { cluster } = this.options.leased;
    const { own, others } = this.sides();
    const basis = this.signature();
    const otherRoots = otherRootsOf(others);
    const snapshot = {
      ...alone,
      identity: own?.identity ?? { name: cluster },
      others: await this.asSpoke.takeIn(others),
    };
    return {
      snapshot,
      otherRoots,
      divide: async (whole, options, pace) => {
        const round = { others, previous, pace };
        const { left, answered } = await this.asHub.handOver(
          whole,
          options,
          round,
        );
        const { evaluation, ties, undecided } = await this.asSpoke.takeOver(
          withoutFindings(whole, left),
          snapshot,
          options,
          round,
        );
        const replaced = [...ties.values()]
          .flatMap(({ answersFor }) => answersFor)
          .filter(answer => answer.cluster === cluster);
        return {
          evaluation,
          ties,
          continued: new Set([...answered, ...replaced.map(({ id }) => id)]),
          undecided: new Map([
            ...undecided,
            ...unprovenZombiesIn(evaluation.context).map(
              id => [id, PARENT_OUT_OF_SIGHT] as const,
            ),
          ]),
          isLinked: this.asHub.hasSpokes || this.asSpoke.hasHubs,
          basis,
        };
      },
    };
  }

  /** Returns whether the other clusters' scans have anything new to read. */
  save(): Promise<boolean> {
    return this.asHub.save();
  }

  private sides() {
    const { leased, neighbours } = this.options;
    const all = neighbours.list();
    const own = all.find(({ identity }) => identity.name === leased.cluster);
    return { own, others: all.filter(one => one !== own) };
  }
}
