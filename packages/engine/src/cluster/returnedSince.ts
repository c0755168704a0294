import { ClusterObject } from '../model/ClusterObject';
import { Removal } from '../model/Removal';
import { isInScope } from '../model/Scope';
import { unique } from '../model/util/collections';
import { oncePerPair } from '../model/util/oncePer';
import { timeOf } from '../model/util/time';
import { RuleContext } from './graph/RuleContext';
import { ID_LABEL } from './graph/labelSelector';
import { DELETING_ANNOTATION } from './health/gitops/isDecommissioning';
import { isHook } from './holdingsOf';
import { Namespace } from './kinds/core/Namespace';
import { isBookkeeping } from './kinds/knownKinds';
import { PersistentVolume } from './kinds/storage/PersistentVolume';
import { selectMembers } from './selectMembers';

/** These come and go with others, or are what a removal leaves on purpose. */
function isTelling(object: ClusterObject): boolean {
  return (
    object.owners.length === 0 &&
    !object.deletionTimestamp &&
    !isBookkeeping(object) &&
    !isHook(object) &&
    !PersistentVolume.is(object) &&
    object.kind !== 'Endpoints'
  );
}

function find(
  removal: Removal,
  { graph, observations }: RuleContext,
): ClusterObject[] {
  const { at, entityRef, removed, scope, isRevived } = removal;
  const { selection } = observations.removals?.get(entityRef) ?? {};
  const isNew = (object: ClusterObject | undefined) =>
    timeOf(object?.creationTimestamp) > timeOf(at);
  const uids = new Set(removed.map(({ uid }) => uid));
  const members = selection
    ? selectMembers(graph, selection)
    : new Set<ClusterObject>();

  // Once its root has gone, nothing may select what comes back. A name in a new namespace may be anyone's.
  const isNamesake = (object: ClusterObject) =>
    selection?.consentedTo === undefined &&
    !isRevived &&
    !isNew(graph.get(Namespace, undefined, object.namespace)) &&
    (!selection || (object.labels[ID_LABEL] ?? selection.id) === selection.id);
  const named = removed
    .flatMap(ref => graph.find({ ...ref, uid: undefined }) ?? [])
    .filter(
      object =>
        !uids.has(object.uid) && (members.has(object) || isNamesake(object)),
    );
  const added = [...members].filter(
    object =>
      !object.cluster &&
      object.namespace &&
      isNew(object) &&
      (!scope || isInScope(scope, graph.identity?.name, object.namespace)),
  );
  return unique([...named, ...added]).filter(isTelling);
}

const found = oncePerPair((context: RuleContext, removal: Removal) =>
  find(removal, context),
);

/** What is back of all that an operation removed: under the same name, or under a new one that the entity selects. */
export function returnedSince(
  removal: Removal,
  context: RuleContext,
): ClusterObject[] {
  return found(context, removal);
}

/**
 * The same for all of an entity's removals.
 *
 * @public
 */
export function returnedOf(
  entityRef: string,
  context: RuleContext,
): ClusterObject[] {
  return (
    context.observations.removals
      ?.get(entityRef)
      ?.removals.flatMap(removal => returnedSince(removal, context)) ?? []
  );
}

/** Whether a decommission has marked it since. The mark of the earlier one stays on a root that outlasts it. */
export function isMarkedSince(
  { annotations }: ClusterObject,
  { at }: Removal,
): boolean {
  return timeOf(annotations[DELETING_ANNOTATION]) > timeOf(at);
}
