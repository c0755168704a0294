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
import { listed } from '../../model/util/wording';
import type { Draft, DraftPatch, DraftStep } from '../draft/Draft';
import { testIdentity } from '../draft/jsonPatch';
import type { DeleteStep, WaitStep } from '../draft/Plan';
import { sortedRefs, waitUntilGone } from '../draft/waitSteps';
import { isFluxRoot, takenWith } from '../removal/fluxAccess';
import { type Component, cooperativeKindOf } from './componentOf';
import { fluxOrderOf, holdSteps } from './fluxOrder';
import { type KeptAccess, leftBehindBy } from './keepFluxAccess';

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

type Tier = (typeof tiers)[number];

function tierOf(object: ClusterObject): Tier {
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

function whyDelete(object: ClusterObject): string {
  return isFluxRoot(object)
    ? `Delete ${named(
        object,
      )}, unsuspended, so that Flux removes what it applied.`
    : `Delete ${named(object)}.`;
}

function deleteStep(
  { graph }: Draft,
  object: ClusterObject,
  why = whyDelete(object),
): DeleteStep {
  return {
    verb: 'delete',
    ref: toRef(object),
    why,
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

/** Deletes the objects, and waits for them, for what they own, and for `others`. */
function tierSteps(
  draft: Draft,
  tier: Tier,
  objects: readonly ClusterObject[],
  {
    others = [],
    why = whyDelete,
  }: { others?: readonly ClusterObject[]; why?: typeof whyDelete } = {},
): DraftStep[] {
  const all = [...objects, ...others];
  if (all.length === 0) return [];
  // A claim that one of these owns may be held by a workload of a later tier.
  const awaited = [
    ...reachable(all, object => draft.graph.targetsOf(object, 'owns')),
  ].filter(
    object =>
      draft.effects.removal.has(object) &&
      !draft.effects.uncertain.has(object) &&
      (tier === 'claims' || !PersistentVolumeClaim.is(object)),
  );
  return [
    ...objects.map(object => deleteStep(draft, object, why(object))),
    waitUntilGone(
      all[0],
      awaited,
      `Wait until ${tier === 'the rest' ? 'these' : `the ${tier}`} have gone.`,
    ),
  ];
}

/** The Flux objects that need what another takes along go first, then the others, then what Flux may have left. */
function fluxSteps(
  draft: Draft,
  { going }: Component,
  ours: readonly ClusterObject[],
  atRisk: KeptAccess['atRisk'],
): DraftStep[] {
  const tier = 'Flux objects';
  const { waves, needs } = fluxOrderOf(draft, going);
  const early: ClusterObject[] = waves
    .flat()
    .filter(({ deletionTimestamp }) => !deletionTimestamp);
  const whyEarly = (root: ClusterObject) =>
    `Delete ${named(root)} first, since Flux needs ${listed(
      (needs.get(root) ?? []).map(named),
    )} to remove what it applied.`;
  const late = ours.filter(
    object => tierOf(object) === tier && !early.includes(object),
  );

  const left = leftBehindBy(draft, atRisk).filter(
    object => !ours.includes(object) && !early.includes(object),
  );
  const leftByTier = groupBy(left, tierOf);
  const sweep = (one: Tier) =>
    tierSteps(draft, one, leftByTier.get(one) ?? [], {
      why: object => `Delete ${named(object)}, if Flux has left it.`,
    });
  // A Kustomization does not wait for the roots that it prunes, and later tiers hold what those need.
  const needy = [...needs]
    .flatMap(([root, needed]) =>
      needed.length > 0 || atRisk.has(root) ? [root] : [],
    )
    .filter(root => !early.includes(root) && !left.includes(root));
  return [
    ...holdSteps(draft, early),
    ...waves.flatMap(wave =>
      tierSteps(
        draft,
        tier,
        wave.filter(root => early.includes(root)),
        {
          others: wave.flatMap(root => [
            root,
            ...takenWith(draft, root).filter(isFluxRoot),
          ]),
          why: whyEarly,
        },
      ),
    ),
    ...tierSteps(draft, tier, late, { others: needy }),
    ...sweep(tier),
    ...tiers.filter(one => one !== tier).flatMap(one => sweep(one)),
  ];
}

/** Custom resources go while their controllers live, and claim holders before their claims. */
export function removalSteps(
  draft: Draft,
  component: Component,
  takenByFlux: ReadonlySet<ClusterObject>,
  atRisk: KeptAccess['atRisk'],
): DraftStep[] {
  const ours = deletedByUs(draft, component, takenByFlux);
  const byTier = groupBy(ours, tierOf);
  return tiers.flatMap(tier =>
    tier === 'Flux objects'
      ? fluxSteps(draft, component, ours, atRisk)
      : tierSteps(draft, tier, byTier.get(tier) ?? []),
  );
}
