import { retainsVolumes } from '../../access/ActionAccess';
import { deletesMembers, patchesMembers } from '../../access/memberKinds';
import { need } from '../../access/needs';
import { isSystemNamespace } from '../../cluster/graph/systemNamespaces';
import { reportsDeleted } from '../../cluster/health/conventions/deletedState';
import {
  Application,
  syncsAutomatically,
} from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { claimNamesOf } from '../../cluster/kinds/workloads/workloadKinds';
import {
  dataRecordFor,
  dataRecordsIn,
  isUnbound,
} from '../../cluster/retainedDataIn';
import { retentionOf } from '../../cluster/retentionOf';
import { DELETING_ANNOTATION } from '../../diagnose/deletion/decommissionMark';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { isDefined, unique } from '../../model/util/collections';
import { code, listed } from '../../model/util/wording';
import type { Component } from '../component/componentOf';
import { forComponent } from '../component/forComponent';
import { optOutSteps } from '../component/optOutSteps';
import { podsWithoutJob } from '../component/podsWithoutJob';
import { listUsers } from '../component/reasonToSpare';
import { sharedParents } from '../component/sharedParents';
import { noteSpared } from '../component/sparing';
import { describeData, namedByOrigin } from '../data/describeData';
import {
  testHolder,
  testUnchanged,
  unreserveRecord,
  unreserveVolume,
} from '../data/reservation';
import type { Draft, DraftPatch, DraftStep } from '../draft/Draft';
import { testIdentity } from '../draft/jsonPatch';
import { listing } from '../draft/listRefs';
import { namespacesOf } from '../draft/recordedNamespaces';
import { hasConsent, shieldOf } from '../draft/rights';
import { verifyStaysGone, waitUntilGone } from '../draft/waitSteps';
import { addToRemoval } from '../removal/addToRemoval';
import { acknowledgeApprovals, approvalSteps } from '../removal/argoApproval';
import { strangersIn } from '../removal/containers';
import { describeRemoval, type PlannableAction } from './ActionDefinition';

function requireDeleted(draft: Draft, component: Component): void {
  const { graph, request, context } = draft;
  const cameBack = (request.decommissioned?.removes ?? [])
    .map(ref => graph.find({ ...ref, uid: undefined }))
    .filter(isDefined);
  const left = unique([...component.going, ...cameBack]).filter(
    object =>
      !draft.confirmed?.removes(object) &&
      !component.hookRemains.includes(object),
  );
  if (left.length > 0)
    draft.block(
      'not-deleted',
      `The component is not deleted yet: ${listed(left.map(named))} ${
        left.length > 1 ? 'are' : 'is'
      } still there. Decommission it first.`,
      left[0],
    );
  for (const root of component.staying) {
    const isActive = Application.is(root)
      ? syncsAutomatically(root) && !root.annotations[DELETING_ANNOTATION]
      : !reportsDeleted(root, context);
    if (isActive)
      draft.block(
        'not-deleted',
        `${titled(root)} is still active. Decommission the component first.`,
        root,
      );
  }
  for (const [parent, members] of sharedParents(draft, component)) {
    draft.block(
      'not-deleted',
      `${titled(parent)} would bring ${listed(
        members.map(named),
      )} back. Remove it from Git first.`,
      parent,
    );
  }
}

/** What goes for a project as for a namespace. */
function whyItStays(
  draft: Draft,
  object: ClusterObject,
  users: ClusterObject[],
  own: ClusterObject[],
): string | undefined {
  const keeper = draft.graph
    .sourcesOf(object, 'manages', 'owns')
    .find(parent => !own.includes(parent));
  if (
    object.name === 'default' ||
    (Namespace.is(object) &&
      isSystemNamespace(
        draft.graph.of(object),
        object.name,
        draft.request.systemNamespaces,
      ))
  )
    return 'It is shared by design.';
  if (shieldOf(draft, object)) return 'It is protected.';
  if (!hasConsent(draft, object)) return 'It does not name you as an owner.';
  if (keeper) return `It belongs to ${named(keeper)}.`;
  return users.length > 0
    ? `It is still used by ${listUsers(draft, users)}.`
    : undefined;
}

function dataReservedFor(
  draft: Draft,
  namespace: ClusterObject,
): ClusterObject[] {
  const kinds = [PersistentVolume, ...dataRecordsIn(draft.context)].filter(
    kind => draft.requireRead(kind, undefined, namespace),
  );
  return [
    ...new Set(kinds.flatMap(kind => draft.graph.of(namespace).list(kind))),
  ].filter(object => {
    const claimRef = PersistentVolume.is(object)
      ? object.spec.claimRef
      : undefined;
    const reservedFor =
      claimRef && !claimRef.uid ? claimRef : retentionOf(object)?.reservedFor;
    return (
      reservedFor?.namespace === namespace.name &&
      isUnbound(object, draft.context)
    );
  });
}

/** Once the namespace has gone, anyone could make one of that name and take whatever is reserved for it. */
function unreserveStep(
  draft: Draft,
  object: ClusterObject,
  namespace: ClusterObject,
): DraftPatch {
  const record = dataRecordFor(object, draft.context);
  const patch = PersistentVolume.is(object)
    ? [...testUnchanged(object), unreserveVolume(object)]
    : [
        testIdentity(object),
        ...(record
          ? [
              ...testHolder(record, retentionOf(object)?.holderUid),
              ...unreserveRecord(record),
            ]
          : []),
      ];
  draft.volumes.push({
    ...describeData(draft, object),
    fate: 'kept',
    note: 'It stays retained, and is reserved for nobody until its owners reattach it.',
  });
  return {
    verb: 'patch',
    purpose: 'unreserve',
    forNamespace: toRef(namespace),
    ref: toRef(object),
    why: `End the reservation of ${namedByOrigin(
      object,
    )}, so that a new ${named(namespace)} cannot take it.`,
    patch,
    mustHold: true,
  };
}

function usersOfNamespace(
  draft: Draft,
  namespace: Namespace,
  own: ClusterObject[],
): ClusterObject[] {
  const { graph } = draft;
  draft.requireRead(Application, undefined, namespace);
  const deployers = graph.clusters
    .flatMap(cluster => cluster.list(Application))
    .filter(
      application =>
        application.spec.destination?.namespace === namespace.name &&
        (graph.destinationOf(application) ?? graph.of(application)) ===
          graph.of(namespace),
    );
  const othersData = dataReservedFor(draft, namespace).filter(
    object => !retentionOf(object) || !hasConsent(draft, object),
  );
  return [...strangersIn(draft, namespace), ...deployers, ...othersData].filter(
    user => !own.includes(user),
  );
}

function deleteAndWait(
  object: ClusterObject,
  why = `Delete ${named(object)}.`,
): DraftStep[] {
  return [
    { verb: 'delete', ref: toRef(object), why, propagation: 'Background' },
    waitUntilGone(object, [object]),
  ];
}

function plan(draft: Draft, component: Component): void {
  const { graph } = draft;
  const { spared, record } = component;
  // A root whose deletion this very plan has begun is still its own.
  const staying = [
    ...component.staying,
    ...component.going.filter(
      object =>
        draft.confirmed?.removes(object) &&
        object.deletionTimestamp &&
        !Namespace.is(object) &&
        !AppProject.is(object),
    ),
  ];
  requireDeleted(draft, component);
  if (draft.blockers.some(({ code: reason }) => reason === 'not-deleted'))
    return;

  const spares = new Map(
    [...spared].filter(
      ([object]) => !Namespace.is(object) && !AppProject.is(object),
    ),
  );
  const isUnused = (object: ClusterObject, users: () => ClusterObject[]) => {
    const why =
      whyItStays(draft, object, [], staying) ??
      whyItStays(draft, object, users(), staying);
    if (why) spares.set(object, why);
    return !why;
  };
  // Every object of an Application's inventory that is still there stays out of its cascade; a namespace has a step of its own.
  const optOuts = optOutSteps(
    draft,
    staying,
    object => !component.hookRemains.includes(object),
  );
  acknowledgeApprovals(draft, staying);
  // Such a pod may be anyone's, and its claims would pass for ours.
  const doubtful = new Set<ClusterObject>(
    podsWithoutJob(draft).filter(pod => claimNamesOf(pod).length > 0),
  );
  const hookRemains = component.hookRemains.filter(
    object =>
      hasConsent(draft, object) &&
      !shieldOf(draft, object) &&
      !doubtful.has(object),
  );
  addToRemoval(draft, [...staying, ...hookRemains]);
  const projects = record.projects
    .map(ref =>
      draft.requireRead(ref, ref.namespace) &&
      draft.requireRead(Application, undefined, ref)
        ? graph.find(ref)
        : undefined,
    )
    .filter(isDefined)
    .filter(project =>
      isUnused(project, () =>
        graph
          .of(project)
          .list(Application)
          .filter(
            application =>
              application.spec.project === project.name &&
              !staying.includes(application),
          ),
      ),
    );
  const namespaces = draft
    .findLive(namespacesOf(record))
    .filter(Namespace.is)
    .filter(
      namespace =>
        !isSystemNamespace(
          graph.of(namespace),
          namespace.name,
          draft.request.systemNamespaces,
        ),
    )
    .filter(namespace =>
      isUnused(namespace, () =>
        unique([
          ...[...spares.keys()].filter(
            object =>
              object.namespace === namespace.name &&
              object.cluster === namespace.cluster,
          ),
          ...usersOfNamespace(draft, namespace, staying),
        ]),
      ),
    );
  addToRemoval(draft, [...projects, ...namespaces]);

  noteSpared(draft, record, [...spares]);
  const removed = [
    ...hookRemains,
    ...staying.filter(Application.is),
    ...projects,
    ...namespaces,
    ...staying.filter(root => !Application.is(root)),
  ];
  if (removed.length === 0 && !component.earlier && !draft.confirmed)
    draft.block(
      'not-applicable',
      `There is nothing for ${code('finalize')} to remove in this cluster.`,
    );
  draft.steps.push(
    ...optOuts,
    ...namespaces.flatMap(namespace =>
      dataReservedFor(draft, namespace).map(object =>
        unreserveStep(draft, object, namespace),
      ),
    ),
    ...approvalSteps(draft, staying.filter(Application.is)),
    ...removed.flatMap(object => deleteAndWait(object)),
    ...(removed.length > 0
      ? [
          waitUntilGone(removed[0], draft.effects.goes),
          verifyStaysGone(
            removed[0],
            removed.filter(object => !hookRemains.includes(object)),
          ),
        ]
      : []),
  );
}

export const finalize: PlannableAction = {
  effect: 'delete',
  scope: 'component',
  options: ['unregister', 'environment', 'namespaces'],
  follows: 'decommission',
  access: {
    sees: 'everything',
    needs: [
      // A binding in the namespace would go with it, before anything is proved.
      ...need('delete', [Namespace], { scope: 'unlimited' }),
      ...patchesMembers,
      ...deletesMembers,
      ...retainsVolumes,
    ],
    onCustomKinds: ['patch', 'delete'],
  },
  wording: { label: 'Finalize', title: 'Finalize' },
  plan: forComponent(plan),
  describeSuccess: (done, _, subject) => [
    `${subject} is finalized.`,
    describeRemoval(done),
    ...listing('Spared', done.component?.spares.map(({ ref }) => ref) ?? []),
  ],
};
