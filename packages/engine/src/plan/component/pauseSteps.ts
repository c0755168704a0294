import { isGitOpsRoot } from '../../cluster/graph/inventoryOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named } from '../../cluster/kinds/named';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { HorizontalPodAutoscaler } from '../../cluster/kinds/workloads/HorizontalPodAutoscaler';
import { Job } from '../../cluster/kinds/workloads/Job';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import { DELETING_ANNOTATION } from '../../diagnose/deletion/decommissionMark';
import type { ClusterObject } from '../../model/ClusterObject';
import type { PatchOperation } from '../../model/PatchOperation';
import { toRef } from '../../model/Ref';
import type { Draft, DraftPatch } from '../draft/Draft';
import { setAnnotations, testIdentity } from '../draft/jsonPatch';
import type { WaitStep } from '../draft/Plan';
import { type Component, cooperativeKindOf } from './componentOf';

export function pause(
  object: ClusterObject,
  why: string,
  operations: PatchOperation[],
): DraftPatch {
  return {
    verb: 'patch',
    ref: toRef(object),
    why,
    patch: [testIdentity(object), ...operations],
    purpose: 'pause',
    optional: true,
  };
}

/** Parents first, or a parent would turn its child's sync on again. */
export function applicationsOf(
  { graph }: Draft,
  { staying, going }: Component,
): Application[] {
  const depth = (application: Application) =>
    graph.descendantsOf(application).filter(Application.is).length;
  return [...staying, ...going]
    .filter(Application.is)
    .sort((a, b) => depth(b) - depth(a));
}

export function liveApplicationsOf(
  draft: Draft,
  component: Component,
): Application[] {
  return applicationsOf(draft, component).filter(
    ({ deletionTimestamp }) => !deletionTimestamp,
  );
}

/** Also where it is off now, since it may be turned on before the step runs. Older Argo CDs drop `automated.enabled`, so the whole field goes. */
export function syncOffSteps(
  applications: Application[],
  why: (application: Application) => string,
): DraftPatch[] {
  return applications.map(application =>
    pause(application, why(application), [
      { op: 'remove', path: '/spec/syncPolicy/automated' },
    ]),
  );
}

export function syncEndedSteps(applications: Application[]): WaitStep[] {
  return applications.map(application => ({
    verb: 'wait',
    ref: toRef(application),
    why: `Wait until ${named(
      application,
    )} runs no sync. Terminate one that hangs in Argo CD.`,
    until: { type: 'sync-ended' },
  }));
}

function marksOf(draft: Draft, { roots }: Component): DraftPatch[] {
  // A cooperative root has its own mark, which starts its deletion and so has to wait until the data is safe.
  const candidates = roots.filter(
    root => !root.deletionTimestamp && !cooperativeKindOf(draft, root),
  );
  const parents = candidates.filter(
    root => isGitOpsRoot(root) || isCustomKind(root),
  );
  const marked =
    parents.length > 0
      ? parents
      : candidates.filter(
          root => isWorkload(root) && !Job.is(root) && !Pod.is(root),
        );
  const mark = setAnnotations({
    [DELETING_ANNOTATION]: new Date(draft.context.now).toISOString(),
  });
  return marked.map(root =>
    pause(root, `Mark ${named(root)} as deleting.`, mark),
  );
}

/** Suspends its CronJobs, and stops its autoscalers. */
export function stopSteps({ going }: Component): DraftPatch[] {
  const live = going.filter(({ deletionTimestamp }) => !deletionTimestamp);
  const noScaling = ['scaleUp', 'scaleDown'].map(
    (direction): PatchOperation => ({
      op: 'add',
      path: `/spec/behavior/${direction}/selectPolicy`,
      value: 'Disabled',
    }),
  );
  return [
    ...live
      .filter(CronJob.is)
      .filter(({ spec }) => !spec.suspend)
      .map(cronJob =>
        pause(cronJob, `Suspend ${named(cronJob)}.`, [
          { op: 'add', path: '/spec/suspend', value: true },
        ]),
      ),
    ...live
      .filter(HorizontalPodAutoscaler.is)
      .map(autoscaler =>
        pause(autoscaler, `Stop ${named(autoscaler)} from scaling.`, noScaling),
      ),
  ];
}

/** Turns off the sync and marks the roots. A Flux object is never suspended: Flux would then skip its removal. */
export function markDeletingSteps(
  draft: Draft,
  component: Component,
): DraftPatch[] {
  return [
    ...syncOffSteps(liveApplicationsOf(draft, component), application =>
      application.spec.syncPolicy?.automated
        ? `Turn off the automatic sync of ${named(application)}.`
        : `Make sure that the automatic sync of ${named(application)} is off.`,
    ),
    ...marksOf(draft, component),
  ];
}
