import { replacesPods, rollingKinds } from '../../access/ActionAccess';
import { need } from '../../access/needs';
import { revisionsOf } from '../../cluster/changes/revisionsOf';
import { podsOf } from '../../cluster/graph/workloadLinks';
import { named, titled } from '../../cluster/kinds/named';
import { isLivePod, isReadyPod } from '../../cluster/kinds/workloads/Pod';
import { RESTARTED_AT } from '../../cluster/kinds/workloads/revisionTemplate';
import { isScaledToZero } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { dataWhileWaking } from '../data/dataWhileWaking';
import { Draft } from '../draft/Draft';
import { forOneTarget, kindOfTarget } from '../draft/findTargets';
import { annotationPath, testIdentity } from '../draft/jsonPatch';
import { noteReplacement } from '../rollout/noteReplacement';
import { requireRollable } from '../rollout/requireRollable';
import { unstickSteps, waitUntilRolledOut } from '../rollout/rolloutSteps';
import { warnOfDowntime } from '../rollout/warnOfDowntime';
import type { PlannableAction } from './ActionDefinition';

function plan(draft: Draft, target: ClusterObject): void {
  const workload = requireRollable(draft, target);
  if (!workload) return;
  if (isScaledToZero(workload))
    draft.block(
      'not-applicable',
      `${titled(workload)} has no pod to restart.`,
      workload,
    );
  const pods = podsOf(draft.graph, workload).filter(isLivePod);
  const [current, ...earlier] = revisionsOf(draft.graph, workload);
  if (
    earlier.some(one => one.pods.length > 0) &&
    current.pods.some(pod => !isReadyPod(pod))
  )
    draft.warn(
      'rollout-unfinished',
      `The last rollout of ${named(
        workload,
      )} has not finished. A restart uses the same template, so if that fails, roll back instead.`,
      workload,
    );
  const owner = workload.owners.find(({ controller }) => controller);
  if (owner)
    draft.warn(
      'may-be-undone',
      `${titled(owner)} controls it, and may take the restart back.`,
      workload,
    );
  warnOfDowntime(draft, workload);
  noteReplacement(draft, workload, pods);
  draft.steps.push(
    {
      verb: 'patch',
      purpose: 'roll',
      ref: toRef(workload),
      why: `Start a rolling restart of ${named(workload)}.`,
      patch: [
        testIdentity(workload),
        {
          op: 'add',
          path: `/spec/template${annotationPath(RESTARTED_AT)}`,
          value: new Date(draft.context.now).toISOString(),
        },
      ],
    },
    ...unstickSteps(draft, workload, pods),
    waitUntilRolledOut(workload, current),
    ...dataWhileWaking(draft).afterwards,
  );
}

export const restart: PlannableAction = {
  effect: 'update',
  scope: 'object',
  access: {
    sees: 'workloads',
    needs: [...need('patch', rollingKinds), ...replacesPods],
  },
  wording: { label: 'Restart', title: 'Restart' },
  plan: forOneTarget(kindOfTarget, plan),
};
