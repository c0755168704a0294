import { cronJobOf, podsOf } from '../../cluster/graph/workloadLinks';
import { isHook } from '../../cluster/holdingsOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { named, titled } from '../../cluster/kinds/named';
import { classifyJob } from '../../cluster/kinds/workloads/classifyJob';
import type { Job } from '../../cluster/kinds/workloads/Job';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import type { Draft } from '../draft/Draft';
import type { DeleteStep } from '../draft/Plan';
import { sortedRefs } from '../draft/waitSteps';

export function isTerminal({ graph, context }: Draft, job: Job): boolean {
  return classifyJob(job, podsOf(graph, job), context.now).terminal;
}

export function requireTerminal(draft: Draft, job: Job): void {
  if (isTerminal(draft, job)) return;
  const { phase } = classifyJob(
    job,
    podsOf(draft.graph, job),
    draft.context.now,
  );
  draft.block(
    'job-not-terminal',
    `${titled(job)} has not finished: it is ${phase.replace(
      '-',
      ' ',
    )}. Only a Job that is Complete or Failed is removed.`,
    job,
  );
}

/** Once such a hook passes, Argo CD starts its cascade, with whatever data is in it. */
export function guardPreDeleteHook(draft: Draft, job: Job): void {
  const application = draft.graph
    .sourcesOf(job, 'manages')
    .find(manager => Application.is(manager) && manager.deletionTimestamp);
  if (
    !application ||
    !job.annotations['argocd.argoproj.io/hook']?.includes('PreDelete')
  )
    return;
  draft.block(
    'cascade-resumes',
    `${titled(job)} is the PreDelete hook that holds up the deletion of ${named(
      application,
    )}. Running it again could start that cascade before any data is retained.`,
    application,
  );
}

function whenItReturns(job: Job, manager: ClusterObject): string {
  if (HelmRelease.is(manager))
    return 'at its next upgrade, or sooner if it corrects drift';
  if (!Application.is(manager)) return 'at its next reconcile';
  return manager.spec.syncPolicy?.automated?.selfHeal && !isHook(job)
    ? 'at once'
    : 'at its next sync';
}

/** Says who would create the Job again, and so run it again. Gives whether anyone would. */
export function warnOfReturn(draft: Draft, job: Job): boolean {
  const { graph } = draft;
  const manager = cronJobOf(graph, job)
    ? undefined
    : graph.sourcesOf(job, 'manages').find(one => !one.deletionTimestamp);
  const isTracked =
    job.annotations['argocd.argoproj.io/tracking-id'] ??
    job.labels['kustomize.toolkit.fluxcd.io/name'] ??
    job.labels['helm.toolkit.fluxcd.io/name'];
  const controller = job.owners.find(
    ({ controller: isController, kind }) => isController && kind !== 'CronJob',
  );
  if (manager) {
    draft.warn(
      'gitops-reruns',
      `${titled(manager)} has ${named(
        job,
      )} in Git, and will create it and run it again ${whenItReturns(
        job,
        manager,
      )}. To stop that, remove it from Git.`,
      manager,
    );
  } else if (controller) {
    draft.warn(
      'gitops-reruns',
      `${titled(controller)} owns ${named(
        job,
      )}, and may create it and run it again.`,
      job,
    );
  } else if (
    isTracked &&
    job.owners.length === 0 &&
    graph.sourcesOf(job, 'manages').length === 0
  ) {
    draft.warn(
      'gitops-reruns',
      `${titled(
        job,
      )} was applied by a GitOps tool, which will run it again if it is still in Git.`,
      job,
    );
  } else {
    return false;
  }
  return true;
}

/** Without a propagation policy, deleting a Job leaves its pods behind. */
export function deleteJobStep({ graph }: Draft, job: Job): DeleteStep {
  return {
    verb: 'delete',
    ref: toRef(job),
    why: `Save the outcome and the log tail of ${named(
      job,
    )}, then delete it with its pods.`,
    propagation: 'Foreground',
    saveLogsOf: sortedRefs(podsOf(graph, job)),
  };
}
