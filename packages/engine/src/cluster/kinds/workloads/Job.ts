import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { boolean, number, string, timestamp } from '../../fields/readers';
import { podTemplate } from './podSpec';

export const jobSpec = {
  suspend: boolean,
  managedBy: string,
  parallelism: number,
  completions: number,
  backoffLimit: number,
  activeDeadlineSeconds: number,
  ttlSecondsAfterFinished: number,
  template: podTemplate,
};

export const Job = defineKind({
  group: 'batch',
  kind: 'Job',
  namespaced: true,
  spec: jobSpec,
  status: {
    active: number,
    ready: number,
    terminating: number,
    succeeded: number,
    failed: number,
    failedIndexes: string,
    startTime: timestamp,
    completionTime: timestamp,
  },
});
export type Job = ObjectOf<typeof Job>;

/** Another controller, such as a multi-cluster queue, runs this Job's pods. */
export function isManagedElsewhere({ spec: { managedBy } }: Job): boolean {
  return (
    managedBy !== undefined && managedBy !== 'kubernetes.io/job-controller'
  );
}
