import { createHash } from 'node:crypto';
import {
  PreconditionFailed,
  type RawObject,
} from 'backstage-plugin-reconciliation-health-node';
import type { TeardownStep } from 'reconciliation-health-engine';
import type { OperationRun, RunStep } from '../run/OperationRun';

export interface JobTemplate {
  metadata?: Pick<RawObject['metadata'], 'labels' | 'annotations'>;
  spec: Record<string, unknown>;
}

/** Gives nothing if the CronJob has gone. Throws `PreconditionFailed` unless its Job template is the confirmed one. */
export async function confirmedTemplate(
  run: OperationRun,
  { teardown: { template, generation }, progress }: RunStep<TeardownStep>,
): Promise<JobTemplate | undefined> {
  const { client } = run;
  const live = await client.get(template);
  if (!live || live.metadata.deletionTimestamp) return undefined;
  if (live.metadata.uid !== template.uid)
    throw new PreconditionFailed(template, 'replaced');

  const { jobTemplate } = live.spec as { jobTemplate: JobTemplate };
  const digest = createHash('sha256')
    .update(JSON.stringify(jobTemplate))
    .digest('hex');

  if (live.metadata.generation === generation)
    progress.templateDigest ??= digest;
  if (progress.templateDigest !== digest)
    throw new PreconditionFailed(template, 'changed', '/spec/jobTemplate');
  return jobTemplate;
}

/** Notes each template while its generation still vouches for it, so that a later change to the schedule does no harm. */
export async function pinTemplates(run: OperationRun): Promise<void> {
  for (const step of run.steps) {
    // The step reads it again, and reports what is wrong.
    if ('teardown' in step) await confirmedTemplate(run, step).catch(() => {});
  }
}
