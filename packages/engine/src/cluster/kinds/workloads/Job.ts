import type { JobPhase } from '../../../model/ComponentReport';
import type { Health } from '../../../model/Health';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { boolean, number, string, timestamp } from '../../fields/readers';
import { classifyJob } from './classifyJob';
import { podTemplate, templateEdges } from './podSpec';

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

const healthByPhase: Record<JobPhase, Health> = {
  complete: 'healthy',
  failed: 'degraded',
  completing: 'progressing',
  failing: 'degraded',
  suspended: 'suspended',
  retrying: 'progressing',
  running: 'progressing',
  'never-started': 'progressing',
  'stuck-stopping': 'degraded',
};

export const Job = defineKind(
  {
    group: 'batch',
    kind: 'Job',
    namespaced: true,
    scan: 'required',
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
  },
  {
    edges: templateEdges,
    health: (job, { now }): Health =>
      healthByPhase[classifyJob(job, [], now).phase],
  },
);
export type Job = ObjectOf<typeof Job>;

/** Another controller, such as a multi-cluster queue, runs this Job's pods. */
export function isManagedElsewhere({ spec: { managedBy } }: Job): boolean {
  return (
    managedBy !== undefined && managedBy !== 'kubernetes.io/job-controller'
  );
}
