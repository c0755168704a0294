import { setMaxListeners } from 'node:events';
import {
  keyOfNeed,
  type ClusterIdentity,
  type PlanNote,
  type ReadNeed,
  type Snapshot,
} from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { ClusterRequestError } from '../connection/ClusterRequestError';
import type { FurtherCluster } from './FurtherCluster';
import { FurtherReads } from './FurtherReads';
import { startReading } from './startReading';

const maxRounds = 32;

/** The blockers that a cluster's late answer could lift. */
const forWantOfReads = ['incomplete-read', 'remote-members'];

/**
 * Reads afresh what `decide` needs, until it asks for nothing new. Throws if the cluster cannot be reached;
 * a read that fails is recorded in the snapshot, where the planner takes it for a blocker. So is any trouble with one
 * of the `others`. One of those that is slow to answer is waited for only while the answer is blocked without it.
 * @public
 */
export async function readForPlan<
  T extends { needs: readonly ReadNeed[]; blockers?: readonly PlanNote[] },
>(
  connection: ClusterConnection,
  decide: (snapshot: Snapshot) => T,
  options: {
    signal?: AbortSignal;
    /** A head start, such as the needs of an earlier answer. */
    needs?: readonly ReadNeed[];
    /** Of the cluster that `connection` leads to. */
    identity?: ClusterIdentity;
    /** Each is in the snapshot, and stays empty until a need names it. */
    others?: readonly FurtherCluster[];
    /** Of the custom kinds, a namespace is searched only for these, by their `kindKey`. The answer is then no ground for harm. */
    customKinds?: readonly string[];
  } = {},
): Promise<{ result: T; snapshot: Snapshot }> {
  const { identity, others = [], customKinds } = options;
  const ended = new AbortController();
  const signal = AbortSignal.any([options.signal ?? [], ended.signal].flat());
  setMaxListeners(0, signal);
  const readOwn = await startReading(connection, signal, customKinds);
  const further = others.map(
    cluster => new FurtherReads(cluster, signal, customKinds),
  );
  const needs = new Map<string, ReadNeed>();
  let unmet = options.needs ?? [];

  try {
    for (let round = 1; round <= maxRounds + others.length; round++) {
      unmet.forEach(need => needs.set(keyOfNeed(need), need));
      const all = [...needs.values()];
      const [own, ...rest] = await Promise.all([
        readOwn(all.filter(({ cluster }) => !cluster)),
        ...further.map(reads => reads.read(all)),
      ]);
      signal.throwIfAborted();
      const snapshot: Snapshot = {
        ...own,
        ...(identity && { identity }),
        ...(rest.length > 0 && { others: rest }),
      };
      const result = decide(snapshot);
      const fresh = result.needs.filter(need => !needs.has(keyOfNeed(need)));
      // What its own cluster still has to show may make another one beside the point.
      const atHome = fresh.filter(({ cluster }) => !cluster);
      unmet = atHome.length > 0 ? atHome : fresh;
      if (unmet.length > 0) continue;

      const awaited = further.flatMap(reads => reads.awaited ?? []);
      const mayChange = result.blockers?.some(({ code }) =>
        forWantOfReads.includes(code),
      );
      if (awaited.length === 0 || !mayChange) return { result, snapshot };
      await Promise.race(awaited);
    }
  } finally {
    ended.abort();
  }
  throw new ClusterRequestError(
    `The plan still needed more after ${maxRounds} rounds of reading.`,
  );
}
