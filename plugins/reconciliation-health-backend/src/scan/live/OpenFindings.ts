import {
  EvaluationView,
  Knots,
  LiveEvaluation,
  needsAttention,
  Side,
  Stage,
  TrackedMap,
  unclaimedAccountOf,
} from 'reconciliation-health-engine';
import { withConsent } from '../../access/withConsent';
import { OpenFinding, ScanResult } from '../../database/ScanResult';
import { Pacer } from '../../util/createPacer';
import { Division } from '../hubs/Round';
import { Sighting } from '../incidents/Sighting';
import { EnvironmentPlacer } from './EnvironmentPlacer';
import { noted } from './noted';
import { whyUnverifiable } from './whyUnverifiable';

/** What reports need to know of a finding that is open in the cluster. */
export interface OpenFacts extends Pick<OpenFinding, 'firstSeenAt' | 'ties'> {
  /** Why it stays open, though it was not found again. */
  whyKept?: string;
}

/** The findings that are open in a cluster, before they are tied to incidents. */
export class OpenFindings {
  /** By id, as are all here. */
  readonly facts = new TrackedMap<string, OpenFacts>();
  private readonly plain = new Map<string, OpenFinding>();
  /** The same, with the notes that those need which belong to no entity. */
  private readonly current = new Map<string, OpenFinding>();
  /** Each entity, under the ids of its findings. */
  private readonly claims = new Knots<string>();
  private readonly opening: Stage<string>;
  private readonly noting: Stage<string>;

  constructor(
    private readonly live: LiveEvaluation,
    private readonly stored: ScanResult,
  ) {
    this.opening = live.stages.add();
    this.noting = live.stages.add();
    for (const id of stored.findings.keys()) this.opening.mark(id);
  }

  get(id: string): OpenFinding | undefined {
    return this.current.get(id);
  }

  /** Comes before the reports. */
  async update(
    changedIds: Iterable<string>,
    division: Division,
    pace: Pacer,
  ): Promise<void> {
    for (const id of changedIds) this.opening.mark(id);
    for (const id of this.opening.take()) {
      const { whyKept, open } = this.opening.run(id, () =>
        this.decide(id, division),
      );
      if (open) this.plain.set(id, open);
      else this.plain.delete(id);
      if (!open && !this.live.findingById(id)) this.opening.forget(id);
      this.facts.put(
        id,
        open && { firstSeenAt: open.firstSeenAt, ties: open.ties, whyKept },
      );
      this.noting.mark(id);
      await pace();
    }
  }

  /** Says which findings an entity's report has. */
  claim(entityRef: string, ids: readonly string[]): void {
    const before = this.claims.namesOf(entityRef);
    const wasClaimed = new Map(
      [...before, ...ids].map(id => [id, this.isClaimed(id)]),
    );
    this.claims.put(entityRef, ids);
    for (const [id, was] of wasClaimed)
      if (was !== this.isClaimed(id)) this.noting.mark(id);
  }

  /** Comes after the reports. Gives each finding that may have changed, with its sighting if it is trouble of no entity. */
  async annotate(
    view: EvaluationView,
    { claimantsOf }: Pick<Side, 'claimantsOf'>,
    placer: EnvironmentPlacer,
    pace: Pacer,
  ): Promise<Map<string, Sighting | undefined>> {
    const sightings = new Map<string, Sighting | undefined>();
    for (const id of this.noting.take()) {
      const plain = this.plain.get(id);
      const isUnclaimed = plain && !this.isClaimed(id);
      const { open, account } = this.noting.run(id, () => {
        const own = isUnclaimed
          ? unclaimedAccountOf(view, plain.finding, claimantsOf)
          : undefined;
        return {
          account: own,
          open:
            plain && own
              ? {
                  ...plain,
                  finding: placer.finding(
                    noted(plain.finding, own, view.context.graph),
                  ),
                }
              : plain,
        };
      });
      if (open) this.current.set(id, open);
      else this.current.delete(id);
      sightings.set(
        id,
        open && isUnclaimed && needsAttention(open.finding)
          ? {
              finding: {
                ...open.finding,
                firstSeenAt: new Date(open.firstSeenAt).toISOString(),
              },
              suffering: account?.suffering ?? [],
              answersFor: open.ties?.answersFor ?? [],
            }
          : undefined,
      );
      await pace();
    }
    return sightings;
  }

  private isClaimed(id: string): boolean {
    const [claimant] = this.claims.at(id);
    return claimant !== undefined;
  }

  private decide(
    id: string,
    { view, ties, continued, undecided }: Division,
  ): { open?: OpenFinding; whyKept?: string } {
    const { graph, now } = view.context;
    const old = this.stored.findings.get(id);
    const finding = this.live.findingById(id);
    if (finding && view.causeById(id))
      return {
        open: {
          finding: withConsent(finding, graph),
          firstSeenAt: old?.firstSeenAt ?? now,
          ties: ties.get(id),
        },
      };
    const whyKept =
      old && !continued.has(id)
        ? undecided.get(id) ?? whyUnverifiable(old.finding, view)
        : undefined;
    return whyKept ? { open: old, whyKept } : {};
  }
}
