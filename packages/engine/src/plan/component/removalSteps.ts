import { isGitOpsRoot } from '../../cluster/graph/inventoryOf';
import { podsOf } from '../../cluster/graph/workloadLinks';
import { Application } from '../../cluster/kinds/argo/Application';
import { APIService } from '../../cluster/kinds/core/APIService';
import {
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '../../cluster/kinds/core/WebhookConfiguration';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { HorizontalPodAutoscaler } from '../../cluster/kinds/workloads/HorizontalPodAutoscaler';
import { Job } from '../../cluster/kinds/workloads/Job';
import {
  claimNamesOf,
  isWorkload,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { kindKey, toRef } from '../../model/Ref';
import { groupBy, reachable } from '../../model/util/collections';
import type { Draft, DraftPatch, DraftStep } from '../draft/Draft';
import { testIdentity } from '../draft/jsonPatch';
import type { DeleteStep, WaitStep } from '../draft/Plan';
import { sortedRefs, waitUntilGone } from '../draft/waitSteps';
import { type Component, cooperativeKindOf } from './componentOf';

/** Each tier has gone before the next is asked to. */
const tiers = [
  'Jobs on its claims',
  'custom resources',
  'webhooks',
  'workloads',
  'Flux objects',
  'claims',
  'the rest',
  'Applications',
] as const;

function tierOf(object: ClusterObject): (typeof tiers)[number] {
  // A custom resource may wait for a cascade that one of these halts.
  if ((Job.is(object) || CronJob.is(object)) && claimNamesOf(object).length > 0)
    return 'Jobs on its claims';
  if (isCustomKind(object)) return 'custom resources';
  // Once its backend has gone, a webhook would refuse every later delete.
  if (
    [
      MutatingWebhookConfiguration,
      ValidatingWebhookConfiguration,
      APIService,
    ].some(kind => kind.is(object))
  )
    return 'webhooks';
  if (isWorkload(object) || HorizontalPodAutoscaler.is(object))
    return 'workloads';
  if (isGitOpsRoot(object))
    return Application.is(object) ? 'Applications' : 'Flux objects';
  return PersistentVolumeClaim.is(object) ? 'claims' : 'the rest';
}

/** What is not taken along by the deletion of another member. */
function deletedByUs(
  { graph }: Draft,
  { going }: Component,
  takenByFlux: ReadonlySet<ClusterObject>,
): ClusterObject[] {
  const members = new Set(going);
  return going.filter(object => {
    if (
      object.deletionTimestamp ||
      graph.sourcesOf(object, 'owns').some(owner => members.has(owner))
    )
      return false;
    // Flux would delete a custom resource and its controller at the same moment.
    return (
      !takenByFlux.has(object) ||
      (isCustomKind(object) && object.finalizers.length > 0)
    );
  });
}

function deleteStep({ graph }: Draft, object: ClusterObject): DeleteStep {
  const isFlux = tierOf(object) === 'Flux objects';
  return {
    verb: 'delete',
    ref: toRef(object),
    why: isFlux
      ? `Delete ${named(
          object,
        )}, unsuspended, so that Flux removes what it applied.`
      : `Delete ${named(object)}.`,
    propagation: isWorkload(object) ? 'Foreground' : 'Background',
    ...(Job.is(object)
      ? { saveLogsOf: sortedRefs(podsOf(graph, object)) }
      : {}),
  };
}

export function waitUntilReportsDeleted(
  { context }: Draft,
  object: ClusterObject,
): WaitStep {
  const tests = context.conventions.get(kindKey(object))?.deleted ?? [];
  return {
    verb: 'wait',
    ref: toRef(object),
    why: `Wait until ${named(object)} reports that it is deleted.`,
    until: { type: 'status', tests, orGone: true },
  };
}

/** Asks each cooperative object to clean up after itself, a root before what it would otherwise repair. */
export function cooperativeSteps(
  draft: Draft,
  { staying, going }: Component,
): DraftStep[] {
  const cooperative = (objects: ClusterObject[]) =>
    objects.filter(
      object => cooperativeKindOf(draft, object) && !object.deletionTimestamp,
    );
  const marks = cooperative([...staying, ...going]).map(
    (object): DraftPatch => ({
      verb: 'patch',
      ref: toRef(object),
      why: `Mark ${named(
        object,
      )} as deleting, so that its controller stops updating and removes what it created.`,
      patch: [
        testIdentity(object),
        ...(cooperativeKindOf(draft, object)?.markDeleting ?? []),
      ],
      purpose: 'remove',
      optional: true,
    }),
  );
  return [
    ...marks,
    ...cooperative(going).map(object => waitUntilReportsDeleted(draft, object)),
  ];
}

/** Custom resources go while their controllers live, and claim holders before their claims. */
export function removalSteps(
  draft: Draft,
  component: Component,
  takenByFlux: ReadonlySet<ClusterObject>,
): DraftStep[] {
  const byTier = groupBy(deletedByUs(draft, component, takenByFlux), tierOf);
  return tiers.flatMap(tier => {
    const objects = byTier.get(tier);
    if (!objects) return [];
    // A claim that one of these owns may be held by a workload of a later tier.
    const awaited = [
      ...reachable(objects, object => draft.graph.targetsOf(object, 'owns')),
    ].filter(
      object =>
        draft.effects.removal.has(object) &&
        !draft.effects.uncertain.has(object) &&
        (tier === 'claims' || !PersistentVolumeClaim.is(object)),
    );
    return [
      ...objects.map(object => deleteStep(draft, object)),
      waitUntilGone(
        objects[0],
        awaited,
        `Wait until ${
          tier === 'the rest' ? 'these' : `the ${tier}`
        } have gone.`,
      ),
    ];
  });
}
