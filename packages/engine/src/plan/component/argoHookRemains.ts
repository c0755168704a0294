import { namesApplication } from '../../cluster/graph/tracking';
import { podsOf } from '../../cluster/graph/workloadLinks';
import { Application } from '../../cluster/kinds/argo/Application';
import { named } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { claimHolders } from '../../diagnose/deletion/claimHolders';
import { outlastsDecommission } from '../../diagnose/deletion/decommissionMark';
import type { ClusterObject } from '../../model/ClusterObject';
import { kindKey, type Ref, toRef } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import type { Draft } from '../draft/Draft';
import type { DeleteStep } from '../draft/Plan';
import { namespacesOf } from '../draft/recordedNamespaces';
import { mayWriteTo } from '../draft/rights';
import { sortedRefs } from '../draft/waitSteps';
import { deleteHookTypesOf, hasHooksToRun } from '../removal/argoHooks';

/** What the component's Applications were, and no others have taken the names of. */
function goneApplications({ graph, confirmed, request }: Draft): Ref[] {
  return [confirmed?.plan, request.decommissioned]
    .flatMap(plan => [
      ...(plan?.removes ?? []),
      ...(plan?.component?.roots ?? []),
    ])
    .filter(
      ref =>
        kindKey(ref) === kindKey(Application) &&
        !graph.find({ ...ref, uid: undefined }),
    );
}

/**
 * The objects of the delete hooks of a component's Applications. Argo CD makes them after the confirmation, makes a
 * failed one again, and may leave them, so no step of a decommission names them. One that holds data is a member as any other.
 */
export function argoHooksOf(
  draft: Draft,
  members: Iterable<ClusterObject>,
): ClusterObject[] {
  const { graph, confirmed, request } = draft;
  const gone = goneApplications(draft);
  const record = confirmed?.plan.component ?? request.decommissioned?.component;
  const left = (gone.length > 0 ? namespacesOf(record) : [])
    .filter(namespace => draft.requireSurvey(namespace.name, namespace))
    .flatMap(namespace => graph.of(namespace).contentsOf(namespace.name))
    .filter(object => gone.some(ref => namesApplication(graph, object, ref)));
  const managed = [...members]
    .filter(Application.is)
    .flatMap(application =>
      graph
        .targetsOf(application, 'manages')
        .filter(object => namesApplication(graph, object, application)),
    );
  return unique([...managed, ...left]).filter(
    object =>
      deleteHookTypesOf(object).length > 0 &&
      !PersistentVolumeClaim.is(object) &&
      !outlastsDecommission(object),
  );
}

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

/** A hook's finished pod holds its claims like any other, and would halt the cascade for good. */
export function spentHookSteps(draft: Draft): DeleteStep[] {
  const { effects, confirmed } = draft;
  return argoHooksOf(draft, [...draft.targets, ...effects.removal]).flatMap(
    hook => {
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
        why: `Delete ${named(hook)}, a finished hook that holds ${named(
          claim,
        )}.`,
        propagation: 'Background',
        saveLogsOf: sortedRefs(podsOfHook(draft, hook)),
      };
    },
  );
}
