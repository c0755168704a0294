import { TEARDOWN_ANNOTATION } from '../../cluster/health/healthOfMembers';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { Job } from '../../cluster/kinds/workloads/Job';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { claimNamesOf } from '../../cluster/kinds/workloads/workloadKinds';
import { formatRef, toRef } from '../../model/Ref';
import { code, listed } from '../../model/util/wording';
import { keepData } from '../data/keepData';
import type { Draft } from '../Draft';
import { guardProtection } from '../guards/guardTouched';
import { addToRemoval } from '../removal/addToRemoval';
import { waitUntilGone } from '../waitSteps';
import {
  deleteJobStep,
  guardPreDeleteHook,
  isHook,
  requireTerminal,
} from './jobSteps';

/** The old Job must not be removed if the new one could not take its place. */
export function requireRunnable(draft: Draft, job: Job): void {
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
  const dependents = [...draft.removal].filter(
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
    if (claim) guardProtection(draft, claim);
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

export function planRerunJob(draft: Draft, job: Job): void {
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
    for (const claim of draft.graph.targetsOf(job, 'mounts'))
      draft.exposedClaims.add(claim);
  }
  draft.runs.push(`${job.key} generation ${job.generation}`);

  const successor = toRef({
    group: Job.group,
    kind: Job.kind,
    namespace: job.namespace,
    name: job.name,
  });
  draft.steps.push(
    ...keepData(draft).retain,
    { ...deleteJobStep(draft, job), saveCopy: true },
    waitUntilGone(job, draft.removal),
    {
      verb: 'create',
      ref: successor,
      why: `Create ${named(job)} again, with the same spec.`,
    },
    {
      verb: 'wait',
      ref: successor,
      why: 'Wait until the new Job is Complete or Failed.',
      until: { type: 'job-ended' },
    },
  );
}
