import {
  Operation,
  OperationSummary,
  takesWholeEntity,
  titleOf,
} from 'backstage-plugin-reconciliation-health-common';
import { ReconciliationHealthApi } from '../api/reconciliationHealthApiRef';
import { LiveResult, useLiveQuery } from '../api/useLiveQuery';

/** How far apart the operations of one job can have begun. */
const SAME_JOB_MS = 60_000;

/** A decision is about all of a request's operations, so none may be left out of sight. */
async function readJob(
  api: ReconciliationHealthApi,
  ids: string[],
): Promise<Operation[]> {
  const read = (wanted: string[]) =>
    Promise.all(wanted.map(id => api.getOperation(id)));
  const named = await read(ids);
  const others = named
    .flatMap(({ approval }) => approval?.operationIds ?? [])
    .filter(id => !ids.includes(id));
  return [...named, ...(await read([...new Set(others)]))];
}

/** The operations whose ids commas join: one, or one for each cluster of a job. A trial or a freeze changes too slowly to be polled. */
export function useJob(ids: string): LiveResult<Operation[]> {
  return useLiveQuery(
    `operation:${ids}`,
    api => readJob(api, ids.split(',')),
    operations =>
      operations.some(
        ({ state, trial, heldBy }) => state === 'running' && !trial && !heldBy,
      ),
  );
}

function isSameJob(a: OperationSummary, b: OperationSummary): boolean {
  if (a.approval || b.approval)
    return Boolean(a.approval?.operationIds.includes(b.id));
  return (
    takesWholeEntity(a.action) &&
    titleOf(a) === titleOf(b) &&
    a.entityRef === b.entityRef &&
    a.startedBy === b.startedBy &&
    Math.abs(Date.parse(a.startedAt) - Date.parse(b.startedAt)) < SAME_JOB_MS
  );
}

/** Groups the operations that one confirmation has started in several clusters. */
export function jobsAmong(
  operations: readonly OperationSummary[],
): OperationSummary[][] {
  const jobs: OperationSummary[][] = [];
  for (const operation of operations) {
    const job = jobs.find(
      members =>
        isSameJob(members[0], operation) &&
        members.every(({ cluster }) => cluster !== operation.cluster),
    );
    if (job) job.push(operation);
    else jobs.push([operation]);
  }
  return jobs;
}

export function idOfJob(
  operations: readonly Pick<OperationSummary, 'id'>[],
): string {
  return operations.map(({ id }) => id).join(',');
}
