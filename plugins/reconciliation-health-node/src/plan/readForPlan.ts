import { setMaxListeners } from 'node:events';
import {
  kindKey,
  listingOf,
  type ReadNeed,
  type Snapshot,
  watchedKinds,
} from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { ClusterRequestError } from '../connection/ClusterRequestError';
import { ApiDiscovery } from '../read/ApiDiscovery';
import { PlanReads } from './PlanReads';

const maxRounds = 16;
const discoveryTimeoutMs = 15_000;

const alwaysRead: ReadNeed[] = watchedKinds
  .filter(kind => listingOf(kind).forEveryPlan)
  .map(({ group, kind }) => ({ kind: { group, kind } }));

function keyOf({ kind, namespace }: ReadNeed): string {
  return JSON.stringify([kind && kindKey(kind), namespace]);
}

/**
 * Reads afresh what `decide` needs, until it asks for nothing new. Throws if the cluster cannot be reached;
 * a read that fails is recorded in the snapshot, where the planner takes it for a blocker.
 * @public
 */
export async function readForPlan<T extends { needs: readonly ReadNeed[] }>(
  connection: ClusterConnection,
  decide: (snapshot: Snapshot) => T,
  options: {
    signal?: AbortSignal;
    /** A head start, such as the needs of an earlier answer. */
    needs?: readonly ReadNeed[];
  } = {},
): Promise<{ result: T; snapshot: Snapshot }> {
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(0, signal);
  const discovery = await ApiDiscovery.fetch(
    connection,
    { signal, timeoutMs: discoveryTimeoutMs },
    { aggregated: true },
  );
  const reads = new PlanReads(connection, discovery, signal);
  const needs = new Map<string, ReadNeed>();
  let unmet = [...alwaysRead, ...(options.needs ?? [])];

  for (let round = 1; round <= maxRounds; round++) {
    unmet.forEach(need => needs.set(keyOf(need), need));
    const all = [...needs.values()];
    const namespaces = [
      ...new Set(all.flatMap(({ namespace }) => namespace ?? [])),
    ];
    // Earlier needs are met again, since a fallback may now have more namespaces. No list is repeated.
    await Promise.all(
      all.map(({ kind, namespace }) =>
        kind
          ? reads.read(kind, namespace || undefined, namespaces)
          : reads.survey(namespace),
      ),
    );
    signal.throwIfAborted();
    const snapshot = await reads.snapshot();
    const result = decide(snapshot);
    unmet = result.needs.filter(need => !needs.has(keyOf(need)));
    if (unmet.length === 0) return { result, snapshot };
  }
  throw new ClusterRequestError(
    `The plan still needed more after ${maxRounds} rounds of reading.`,
  );
}
