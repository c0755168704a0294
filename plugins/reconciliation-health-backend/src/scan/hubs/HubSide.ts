import {
  ClusterIdentity,
  EvaluationView,
  SharedObject,
  shareWithSpoke,
  Stage,
  Stages,
  TrackedMap,
} from 'reconciliation-health-engine';
import { Rows } from '../../database/rows/Rows';
import type { Neighbour } from './Neighbour';
import { flagged } from './Round';
import { couldNotRead, listRoots } from './otherRootsOf';
import type { Round } from './Round';
import { type Shares, ShareWriter } from './ShareWriter';

/** A spoke that is starting, or changing replica, is stale for less than this. */
const MAX_PATIENCE_MS = 120_000;

export interface HubHost {
  /** The ids of this cluster's findings whose place a finding of one of these has taken. */
  readAnswers(spokes: string[]): Promise<string[]>;
}

/** A scan's part as a hub: it shares its roots, and leaves their findings to the spokes that can report them. */
export class HubSide {
  private readonly writer: ShareWriter;
  private readonly patienceMs: number;
  private readonly silentSince = new Map<string, number>();
  private readonly handedOver = new TrackedMap<string, true>();
  private readonly answered = new TrackedMap<string, true>();
  private readonly bySpoke = new Map<
    string,
    { shared: SharedObject[]; findingIds: string[] }
  >();
  /** By the name of a spoke, or of this cluster for what all the others are told. */
  private sharing?: Stage<string>;
  private listing?: Omit<Shares, 'bySpoke'>;
  private isUnsaved = false;

  constructor(
    private readonly options: {
      cluster: string;
      host: Pick<HubHost, 'readAnswers'>;
      rows: Rows;
      staleAfterMs: number;
    },
  ) {
    this.writer = new ShareWriter(options.rows, options.cluster);
    this.patienceMs = Math.min(options.staleAfterMs, MAX_PATIENCE_MS);
  }

  get hasSpokes(): boolean {
    return this.bySpoke.size > 0;
  }

  /** For a new evaluation. */
  begin(stages: Stages, others: readonly ClusterIdentity[]): void {
    this.sharing = stages.add();
    this.listing = undefined;
    this.bySpoke.clear();
    for (const name of [this.options.cluster, ...others.map(one => one.name)])
      this.sharing.mark(name);
  }

  /** The ids of the findings that this round leaves out, and of those among them that a spoke has stored. */
  async handOver(
    view: EvaluationView,
    round: Round,
  ): Promise<{ left: Set<string>; answered: string[] }> {
    const { others, previous, options } = round;
    if (this.awaitsAnswers(round))
      this.answered.replace(
        flagged(
          await this.options.host.readAnswers(
            others.map(({ identity }) => identity.name),
          ),
        ),
      );
    for (const name of this.sharing?.take() ?? [])
      this.sharing?.run(name, () => this.share(name, view, round));
    const left = new Set<string>();
    for (const spoke of others) {
      const isAwaited = this.isAwaited(spoke, options.now.getTime());
      // One that is open here stays until the spoke has stored its own, so that the entity never looks well between.
      for (const id of this.bySpoke.get(spoke.identity.name)?.findingIds ?? [])
        if (this.answered.has(id) || (isAwaited && !previous.findings.has(id)))
          left.add(id);
    }
    this.handedOver.replace(
      flagged(
        [...this.bySpoke.values()].flatMap(({ findingIds }) => findingIds),
      ),
    );
    return { left, answered: [...left].filter(id => this.answered.has(id)) };
  }

  /** Returns whether the other clusters' scans have anything new to read. */
  async save(): Promise<boolean> {
    if (!this.isUnsaved || !this.listing) return false;
    const bySpoke = new Map(
      [...this.bySpoke].map(([name, { shared }]) => [name, shared]),
    );
    const isNews = await this.writer.write({ ...this.listing, bySpoke });
    this.isUnsaved = false;
    return isNews;
  }

  private share(
    name: string,
    view: EvaluationView,
    { others, options }: Round,
  ): void {
    const { graph } = view.context;
    const spoke = others.find(({ identity }) => identity.name === name);
    this.isUnsaved = true;
    if (!spoke) {
      this.listing = {
        ...listRoots(graph),
        isOutOfSight: place => couldNotRead(graph, place),
      };
      return;
    }
    const shared = shareWithSpoke(
      view,
      spoke.identity,
      options,
      id => this.handedOver.has(id) || this.answered.has(id),
    );
    if (shared.length > 0)
      this.bySpoke.set(name, {
        shared,
        findingIds: shared.flatMap(({ findingIds }) => findingIds),
      });
    else this.bySpoke.delete(name);
  }

  /** Between ticks, answers decide only about a finding that is still open here, or whose spoke is stale. That keeps its findings, so they go on answering. */
  private awaitsAnswers({ others, previous, isTick }: Round): boolean {
    if (others.length === 0) return false;
    return (
      (isTick && this.hasSpokes) ||
      Boolean(this.sharing?.hasWork) ||
      others.some(({ identity, isStale, listing }) =>
        this.bySpoke
          .get(identity.name)
          ?.findingIds.some(
            id => isStale || !listing || previous.findings.has(id),
          ),
      )
    );
  }

  private isAwaited(spoke: Neighbour, now: number): boolean {
    const { name } = spoke.identity;
    if (spoke.listing && !spoke.isStale) this.silentSince.delete(name);
    else if (!this.silentSince.has(name)) this.silentSince.set(name, now);
    return now - (this.silentSince.get(name) ?? now) < this.patienceMs;
  }
}
