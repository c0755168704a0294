import {
  type EvaluateOptions,
  type Evaluation,
  shareWithSpokes,
} from 'reconciliation-health-engine';
import type { LeasedCluster } from '../../database/LeasedCluster';
import { readTiedFindings } from '../../database/readTiedFindings';
import { runPaced } from '../../util/createPacer';
import type { Neighbour } from './Neighbours';
import { couldNotRead, listRoots } from './otherRootsOf';
import type { Round } from './Round';
import { type Shares, ShareWriter } from './ShareWriter';

/** A spoke that is starting, or changing replica, is stale for less than this. */
const MAX_PATIENCE_MS = 120_000;

/** A scan's part as a hub: it shares its roots, and leaves their findings to the spokes that can report them. */
export class HubSide {
  private readonly writer: ShareWriter;
  private readonly patienceMs: number;
  private readonly silentSince = new Map<string, number>();
  private handedOver = new Set<string>();
  private shares?: Shares;

  constructor(private readonly leased: LeasedCluster, staleAfterMs: number) {
    this.writer = new ShareWriter(leased);
    this.patienceMs = Math.min(staleAfterMs, MAX_PATIENCE_MS);
  }

  get hasSpokes(): boolean {
    return Boolean(this.shares?.bySpoke.size);
  }

  /** The ids of the findings that this scan leaves out, and of those among them that a spoke has stored. */
  async handOver(
    evaluation: Evaluation,
    options: EvaluateOptions,
    { others, previous, pace }: Round,
  ): Promise<{ left: Set<string>; answered: Set<string> }> {
    const { graph } = evaluation.context;
    const answered = await this.readAnswers(evaluation, others);
    const bySpoke = await runPaced(
      shareWithSpokes(
        evaluation,
        options,
        id => this.handedOver.has(id) || answered.has(id),
      ),
      pace,
    );
    this.shares = {
      ...listRoots(graph),
      bySpoke,
      isOutOfSight: place => couldNotRead(graph, place),
    };
    this.handedOver = new Set();

    const left = new Set<string>();
    for (const spoke of others) {
      const isAwaited = this.isAwaited(spoke, options.now.getTime());
      const shared = bySpoke.get(spoke.identity.name) ?? [];
      for (const id of shared.flatMap(({ findingIds }) => findingIds)) {
        this.handedOver.add(id);
        // One that is open here stays until the spoke has stored its own, so that the entity never looks well between.
        if (answered.has(id) || (isAwaited && !previous.findings.has(id)))
          left.add(id);
      }
    }
    return {
      left,
      answered: new Set([...left].filter(id => answered.has(id))),
    };
  }

  /** Returns whether the other clusters' scans have anything new to read. */
  async save(): Promise<boolean> {
    return this.shares ? this.writer.write(this.shares) : false;
  }

  private isAwaited(spoke: Neighbour, now: number): boolean {
    const { name } = spoke.identity;
    if (spoke.listing && !spoke.isStale) this.silentSince.delete(name);
    else if (!this.silentSince.has(name)) this.silentSince.set(name, now);
    return now - (this.silentSince.get(name) ?? now) < this.patienceMs;
  }

  /** A stale spoke keeps its findings, so they go on answering. */
  private async readAnswers(
    { findings }: Evaluation,
    others: readonly Neighbour[],
  ): Promise<Set<string>> {
    const { cluster, db } = this.leased;
    const mayHaveSpokes = !this.shares || this.hasSpokes;
    if (findings.length === 0 || others.length === 0 || !mayHaveSpokes)
      return new Set();
    const tied = await readTiedFindings(
      db,
      others.map(({ identity }) => identity.name),
    );
    return new Set(
      tied
        .flatMap(({ answersFor }) => answersFor)
        .filter(answer => answer.cluster === cluster)
        .map(({ id }) => id),
    );
  }
}
