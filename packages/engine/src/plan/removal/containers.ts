import { contentsOf } from '../../cluster/cascade';
import { isVerifiedManager } from '../../cluster/graph/verifiedOwnersOf';
import { isHook, provenMembersOf } from '../../cluster/holdingsOf';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import type { Namespace } from '../../cluster/kinds/core/Namespace';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import type { ClusterObject } from '../../model/ClusterObject';
import { listed } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';
import { isPlatformMade } from './isPlatformMade';

/** What the platform puts into every namespace, or Kubernetes makes for a Service that is going. */
function isFurniture(
  { graph, effects: { removal } }: Draft,
  object: ClusterObject,
): boolean {
  if (object.group !== '' || object.kind !== 'Endpoints')
    return isPlatformMade(graph, object);
  const service = graph.of(object).find({
    group: '',
    kind: 'Service',
    namespace: object.namespace,
    name: object.name,
  });
  return service !== undefined && removal.has(service);
}

/** Left behind by what is going, such as a hook's Job or a StatefulSet's claim. */
function isLeftover(
  { graph, effects: { removal } }: Draft,
  object: ClusterObject,
): boolean {
  const users = PersistentVolumeClaim.is(object)
    ? graph.sourcesOf(object, 'mounts')
    : [];
  if (users.length > 0 && users.every(user => removal.has(user))) return true;
  return [object, ...graph.ownersOf(object)].some(one =>
    graph
      .sourcesOf(one, 'manages')
      .some(
        manager =>
          removal.has(manager) &&
          (provenMembersOf(graph, manager).includes(one) ||
            (isVerifiedManager(graph, manager, one) && isHook(one))),
      ),
  );
}

export function readContents(
  draft: Draft,
  container: Namespace | CustomResourceDefinition,
): readonly ClusterObject[] {
  if (!CustomResourceDefinition.is(container))
    return draft.requireSurvey(container.name, container)
      ? contentsOf(draft.graph, container)
      : [];
  draft.requireRead({
    group: container.spec.group ?? '',
    kind: container.spec.names?.kind ?? '',
    cluster: container.cluster,
  });
  return contentsOf(draft.graph, container);
}

/** What a namespace or a definition holds that is not going anyway, and is not the removed objects' own. */
export function strangersIn(
  draft: Draft,
  container: Namespace | CustomResourceDefinition,
): ClusterObject[] {
  return readContents(draft, container).filter(
    object =>
      !draft.effects.removal.has(object) &&
      !isFurniture(draft, object) &&
      !isLeftover(draft, object),
  );
}

/** What goes with a namespace or a definition. Others' objects in it block the plan. */
export function containedObjects(
  draft: Draft,
  container: Namespace | CustomResourceDefinition,
): ClusterObject[] {
  const strangers = new Set(strangersIn(draft, container));
  if (strangers.size > 0) {
    draft.block(
      'outside-inventory',
      `${titled(
        container,
      )} would go, and with it what is not the target's: ${listed(
        [...strangers].map(named),
      )}.`,
      container,
    );
  }
  return readContents(draft, container).filter(
    object => !strangers.has(object),
  );
}
