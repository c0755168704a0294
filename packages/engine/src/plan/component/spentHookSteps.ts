import { podsOf } from '../../cluster/graph/workloadLinks';
import { Application } from '../../cluster/kinds/argo/Application';
import { named } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { claimHolders } from '../../diagnose/deletion/claimHolders';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import type { Draft } from '../draft/Draft';
import type { DeleteStep } from '../draft/Plan';
import { mayWriteTo } from '../draft/rights';
import { sortedRefs } from '../draft/waitSteps';
import { deleteHookTypesOf, hasHooksToRun } from '../removal/argoHooks';
import { isDeleteHook } from '../removal/helmHooks';
import { argoHooksOf } from './argoHookRemains';

function podsOfHook({ graph }: Draft, hook: ClusterObject): Pod[] {
  return Pod.is(hook) ? [hook] : podsOf(graph, hook);
}

function claimsHeldBy(draft: Draft, hook: ClusterObject) {
  const { graph } = draft;
  return podsOfHook(draft, hook).flatMap(pod =>
    graph
      .targetsOf(pod, 'mounts')
      .filter(PersistentVolumeClaim.is)
      .filter(claim => claimHolders(graph, claim).includes(pod)),
  );
}

/** Argo CD would run a hook again that went before it had seen all of its type succeed. */
function isSpent(draft: Draft, hook: ClusterObject): boolean {
  const isAwaited = draft.graph
    .sourcesOf(hook, 'manages')
    .filter(Application.is)
    .some(
      application =>
        application.deletionTimestamp &&
        deleteHookTypesOf(hook).some(type => hasHooksToRun(application, type)),
    );
  return (
    !isAwaited &&
    podsOfHook(draft, hook).every(({ status }) =>
      ['Succeeded', 'Failed'].includes(status.phase ?? ''),
    )
  );
}

/** Helm deletes no claim before its pre-delete hooks have ended, so it waits for none of these any more. */
function helmHooksOf({ effects, confirmed }: Draft): ClusterObject[] {
  const announced = new Set(
    confirmed?.plan.unknownEffects.map(({ name }) => name),
  );
  return [...effects.removal].filter(
    object =>
      isDeleteHook(object) && announced.has(`${object.kind}/${object.name}`),
  );
}

/** A hook's finished pod holds its claims like any other, and would halt the removal for good. */
export function spentHookSteps(draft: Draft): DeleteStep[] {
  const { effects, confirmed } = draft;
  return [
    ...argoHooksOf(draft, [...draft.targets, ...effects.removal]),
    ...helmHooksOf(draft),
  ].flatMap(hook => {
    const claim = claimsHeldBy(draft, hook).find(
      one => one.deletionTimestamp && confirmed?.removes(one),
    );
    if (
      !claim ||
      hook.deletionTimestamp ||
      !isSpent(draft, hook) ||
      !mayWriteTo(draft, hook)
    )
      return [];
    return {
      verb: 'delete',
      ref: toRef(hook),
      why: `Delete ${named(hook)}, a finished hook that holds ${named(claim)}.`,
      propagation: 'Background',
      saveLogsOf: sortedRefs(podsOfHook(draft, hook)),
    };
  });
}
