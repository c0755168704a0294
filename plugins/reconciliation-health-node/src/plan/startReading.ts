import {
  listingOf,
  type ReadNeed,
  type Snapshot,
  watchedKinds,
} from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { ApiDiscovery } from '../read/ApiDiscovery';
import { PlanReads } from './PlanReads';

const discoveryTimeoutMs = 15_000;

const alwaysRead: ReadNeed[] = watchedKinds
  .filter(kind => listingOf(kind).forEveryPlan)
  .map(({ group, kind }) => ({ kind: { group, kind } }));

/** A cluster's own needs, with the kinds that every plan rests on. */
export function withBasics(needs: readonly ReadNeed[]): ReadNeed[] {
  return [...alwaysRead, ...needs];
}

/** Takes all the needs so far. No list is repeated. */
export type ClusterReads = (needs: readonly ReadNeed[]) => Promise<Snapshot>;

/** Throws if the cluster cannot be reached. */
export async function startReading(
  connection: ClusterConnection,
  signal: AbortSignal,
  customKinds?: readonly string[],
): Promise<ClusterReads> {
  const discovery = await ApiDiscovery.fetch(
    connection,
    { signal, timeoutMs: discoveryTimeoutMs },
    { aggregated: true },
  );
  const reads = new PlanReads(connection, discovery, signal);
  return async needs => {
    const namespaces = [
      ...new Set(needs.flatMap(({ namespace }) => namespace ?? [])),
    ];
    // Earlier needs are met again, since a fallback may now have more namespaces.
    await Promise.all(
      withBasics(needs).map(({ kind, namespace, labelSelector }) => {
        if (!kind) return reads.survey(namespace, customKinds);
        return labelSelector
          ? reads.search(kind, labelSelector)
          : reads.read(kind, namespace || undefined, namespaces);
      }),
    );
    return reads.snapshot();
  };
}
