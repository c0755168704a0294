import type { Job } from '../kinds/workloads';

/** Another controller, such as a multi-cluster queue, runs this Job's pods. */
export function isManagedElsewhere({ spec: { managedBy } }: Job): boolean {
  return (
    managedBy !== undefined && managedBy !== 'kubernetes.io/job-controller'
  );
}
