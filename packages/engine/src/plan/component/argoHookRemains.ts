import { namesApplication } from '../../cluster/graph/tracking';
import { Application } from '../../cluster/kinds/argo/Application';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { outlastsDecommission } from '../../diagnose/deletion/decommissionMark';
import type { ClusterObject } from '../../model/ClusterObject';
import { kindKey, type Ref } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import type { Draft } from '../draft/Draft';
import { namespacesOf } from '../draft/recordedNamespaces';
import { deleteHookTypesOf } from '../removal/argoHooks';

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
