import type { TeardownAttempt } from 'backstage-plugin-reconciliation-health-common';
import type { RawObject } from 'backstage-plugin-reconciliation-health-node';
import {
  listRefs,
  type Ref,
  type TeardownStep,
} from 'reconciliation-health-engine';
import type { OperationRun, RunStep } from '../run/OperationRun';
import { isRefusal } from '../run/StepResult';
import { confirmedTemplate, type JobTemplate } from './confirmedTemplate';
import { createQuietly } from './createQuietly';
import { OPERATION_ANNOTATION } from './readAttempt';

/** A Job's name is also a label's value, and so has at most 63 characters. */
const MAX_PREFIX_LENGTH = 40;

function jobFrom(
  { metadata, spec }: JobTemplate,
  {
    job,
    cronJob,
    operationId,
  }: { job: Ref; cronJob: Ref; operationId: string },
): RawObject {
  // A TTL could take the Job before its outcome is seen.
  const { ttlSecondsAfterFinished: _ttl, ...lasting } = spec;
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: {
      name: job.name,
      namespace: job.namespace,
      labels: metadata?.labels,
      annotations: {
        ...metadata?.annotations,
        [OPERATION_ANNOTATION]: operationId,
      },
      // As its controller, the CronJob would prune it by its history limits.
      ownerReferences: [
        {
          apiVersion: 'batch/v1',
          kind: 'CronJob',
          name: cronJob.name,
          uid: cronJob.uid,
        },
      ],
    },
    spec: lasting,
  };
}

/** Creates an attempt's Job, under a name that is the same each time this is repeated. Gives how the attempt ended, if it has. */
export async function startAttempt(
  run: OperationRun,
  step: RunStep<TeardownStep>,
  number: number,
): Promise<Pick<TeardownAttempt, 'state' | 'detail'> | undefined> {
  const { heading } = run.operation;
  const cronJob = step.teardown.template;
  const template = await confirmedTemplate(run, step);
  if (!template)
    return {
      state: 'template-missing',
      detail: `The template ${listRefs([cronJob])} no longer exists.`,
    };

  const prefix = cronJob.name.slice(0, MAX_PREFIX_LENGTH).replace(/\.$/, '');
  const job: Ref = {
    ...step.ref,
    name: `${prefix}-${heading.id.slice(0, 8)}-${step.index}-${number}`,
  };
  step.progress.job = job;
  const { client } = run;
  try {
    await run.send(step, () =>
      createQuietly(
        client,
        job,
        jobFrom(template, { job, cronJob, operationId: heading.id }),
      ),
    );
    return undefined;
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { state: 'failed', detail: `The Job was refused. ${error.message}` };
  }
}
