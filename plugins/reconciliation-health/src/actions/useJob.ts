import {
  Operation,
  OperationSummary,
  takesWholeEntity,
  titleOf,
} from 'backstage-plugin-reconciliation-health-common';
import { LiveResult, useLiveQuery } from '../api/useLiveQuery';

/** How far apart the operations of one job can have begun. */
const SAME_JOB_MS = 60_000;

/** The operations whose ids commas join: one, or one for each cluster of a job. A trial changes too slowly to be polled. */
export function useJob(ids: string): LiveResult<Operation[]> {
  return useLiveQuery(
    `operation:${ids}`,
    api => Promise.all(ids.split(',').map(id => api.getOperation(id))),
    operations =>
      operations.some(({ state, trial }) => state === 'running' && !trial),
  );
}

function isSameJob(a: OperationSummary, b: OperationSummary): boolean {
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
