import { retainsVolumes, savesLogs } from '../../access/ActionAccess';
import { mayNeed, need } from '../../access/needs';
import { TEARDOWN_ANNOTATION } from '../../cluster/health/healthOfMembers';
import { isHook } from '../../cluster/holdingsOf';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { claimNamesOf } from '../../cluster/kinds/workloads/workloadKinds';
import { formatRef, toRef } from '../../model/Ref';
import { code, listed, sentences } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';
import { forOneTarget } from '../draft/findTargets';
import { waitUntilGone } from '../draft/waitSteps';
import { addToRemoval } from '../removal/addToRemoval';
import type { PlannableAction } from './ActionDefinition';
import { deleteJobStep, guardPreDeleteHook, requireTerminal } from './jobSteps';

/** Finished pods go at once, unless something holds them. */
const GRACE_SECONDS = 15;

/** The old Job must not be removed if the new one could not take its place. */
function requireRunnable(draft: Draft, job: Job): void {
  guardPreDeleteHook(draft, job);
  const { graph } = draft;
  if (
    job.deletionTimestamp ||
    graph.get(Namespace, undefined, job.namespace)?.deletionTimestamp
  ) {
    draft.block(
      'cannot-rerun',
      `${titled(job)} or its namespace is being deleted.`,
      job,
    );
  }
  const dependents = [...draft.effects.removal].filter(
    object =>
      object !== job &&
      !Pod.is(object) &&
      !graph.sourcesOf(object, 'owns').some(Pod.is),
  );
  if (dependents.length > 0) {
    draft.block(
      'cannot-rerun',
      `Replacing ${named(job)} would also remove ${listed(
        dependents.map(named),
      )}, which the new run may need.`,
      dependents[0],
    );
  }
  for (const name of claimNamesOf(job)) {
    const claim = graph.get(PersistentVolumeClaim, job.namespace, name);
    if (claim) draft.effects.expose([claim], 'used');
    if (claim?.deletionTimestamp)
      draft.block(
        'cannot-rerun',
        `${titled(claim)}, which ${named(job)} mounts, is being deleted.`,
        claim,
      );
    else if (claim)
      draft.warn(
        'mounts-data',
        `The new run mounts ${named(claim)}, and can change what is on it.`,
        claim,
      );
    else
      draft.warn(
        'mounts-data',
        `The new run will not start until there is a volume claim ${code(
          name,
        )}.`,
        job,
      );
  }
}

function plan(draft: Draft, job: Job): void {
  requireTerminal(draft, job);
  addToRemoval(draft, [job]);
  requireRunnable(draft, job);
  const isTeardown = [job, ...draft.graph.ownersOf(job)].some(
    ({ annotations }) => annotations[TEARDOWN_ANNOTATION] === 'true',
  );
  if (isTeardown || isHook(job)) {
    draft.cannotForesee(
      formatRef(job),
      `${titled(job)} is a ${
        isTeardown ? 'teardown' : 'hook'
      } Job. What it does when it runs again is not known.`,
    );
    draft.effects.expose(draft.graph.targetsOf(job, 'mounts'), 'code');
  }
  draft.runs.push(`${job.key} generation ${job.generation}`);

  const successor = toRef({
    group: Job.group,
    kind: Job.kind,
    namespace: job.namespace,
    name: job.name,
  });
  const holdsJob =
    job.spec.ttlSecondsAfterFinished !== undefined ||
    job.owners.some(
      ({ kind, controller }) => kind === CronJob.kind && controller,
    );
  draft.steps.push(
    { ...deleteJobStep(draft, job), saveCopy: true },
    waitUntilGone(job, draft.effects.goes),
    {
      verb: 'create',
      ref: successor,
      why: sentences(
        `Create ${named(job)} again, with the same spec.`,
        holdsJob &&
          'No TTL or history limit removes it before its outcome is saved.',
      ),
      ...(holdsJob && { holdsJob }),
      graceSeconds: GRACE_SECONDS,
    },
    {
      verb: 'wait',
      ref: successor,
      why: 'Wait until the new Job is Complete or Failed.',
      until: { type: 'job-ended' },
      ifCancelled: `The new ${named(
        job,
      )} runs on: cancelling does not stop it.`,
    },
  );
}

export const rerunJob: PlannableAction = {
  effect: 'update',
  scope: 'object',
  access: {
    sees: 'everything',
    needs: [
      ...need(['delete', 'create'], [Job]),
      ...mayNeed('patch', [Job]),
      ...savesLogs,
      ...retainsVolumes,
    ],
    onCustomKinds: ['patch'],
  },
  wording: { label: 'Run again', title: 'Rerun Job' },
  plan: forOneTarget(Job, plan),
};
