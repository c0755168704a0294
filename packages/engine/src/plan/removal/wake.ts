import { isContainer, uninstalledBy } from '../../cluster/cascade';
import {
  findListed,
  holdingsOf,
  manifestOf,
  recordedRefsOf,
} from '../../cluster/holdingsOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { ConfigMap } from '../../cluster/kinds/core/ConfigMap';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { Service } from '../../cluster/kinds/serving/Service';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { templatedKinds } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { type GroupKind, kindKey, type Ref } from '../../model/Ref';
import { reachable } from '../../model/util/collections';
import type { Draft } from '../draft/Draft';
import { readContents } from './containers';
import { liveInventoryOf } from './gitOpsCascade';
import { claimsNamedAfter, hasUnknownEffect } from './operators';
import { belongsToAnother, storedReleaseOf } from './storedReleaseOf';

/** Asks for the reads that could show what hangs from an object. */
export function requireDependents(draft: Draft, object: ClusterObject): void {
  draft.requireSurvey(object.namespace, object);
  if (object.namespace || isContainer(object) || PersistentVolume.is(object))
    return;
  // What a cluster-scoped resource owns may lie in any namespace.
  const owned = [
    PersistentVolumeClaim,
    Namespace,
    Pod,
    CronJob,
    ...templatedKinds,
  ];
  if (isCustomKind(object))
    for (const kind of owned) draft.requireRead(kind, undefined, object);
  else
    for (const kind of [...owned, Service, ConfigMap])
      draft.wishRead(kind, undefined, object);
}

const dataKinds = new Set(
  [
    Namespace,
    CustomResourceDefinition,
    PersistentVolume,
    PersistentVolumeClaim,
    Pod,
    CronJob,
    ...templatedKinds,
    HelmRelease,
    Kustomization,
    Application,
  ].map(kindKey),
);

function canHoldData(kind: GroupKind): boolean {
  return dataKinds.has(kindKey(kind)) || isCustomKind(kind);
}

/** A release's roles and the like may lie where we cannot read, and no volume hangs from them. */
function findRecorded(draft: Draft, ref: Ref): ClusterObject | undefined {
  if (canHoldData(ref)) return draft.lookUp(ref);
  if (!draft.wishRead(ref, ref.namespace))
    draft.warn(
      'not-read',
      `${ref.kind} objects could not be read, so it is not known whether those of the release are protected.`,
    );
  return findListed(draft.graph, ref);
}

/** Whatever any revision has had, and what the next one would adopt. Helm removes a definition only where a template made it. */
export function withinReachOfHelm(
  draft: Draft,
  release: HelmRelease,
): ClusterObject[] {
  const { graph } = draft;
  const { namespace } = releaseIdentityOf(release);
  const stored = storedReleaseOf(draft, release);
  const destination = graph.destinationOf(release);
  if (destination) draft.requireSurvey(namespace, destination);
  const recorded = recordedRefsOf(graph, release)
    .flatMap(ref => findRecorded(draft, ref) ?? [])
    .filter(object => !belongsToAnother(object, release));
  const labelled = graph
    .targetsOf(release, 'manages')
    .filter(object => object.namespace === namespace);
  const removable = new Set(
    stored?.revisions
      .map(manifestOf)
      .flatMap(manifest => (manifest ? uninstalledBy(graph, manifest) : [])),
  );
  return [...recorded, ...labelled].filter(
    object => !CustomResourceDefinition.is(object) || removable.has(object),
  );
}

function withinReachOf(
  draft: Draft,
  object: ClusterObject,
): readonly ClusterObject[] {
  const { graph } = draft;
  if (isContainer(object)) return readContents(draft, object);
  if (canHoldData(object)) requireDependents(draft, object);
  if (PersistentVolume.is(object) && object.spec.claimRef) {
    draft.requireRead(
      PersistentVolumeClaim,
      object.spec.claimRef.namespace,
      object,
    );
    return graph.sourcesOf(object, 'binds');
  }
  if (HelmRelease.is(object))
    return [
      ...graph.targetsOf(object, 'owns'),
      ...withinReachOfHelm(draft, object),
    ];
  if (Application.is(object) || Kustomization.is(object))
    liveInventoryOf(draft, object);
  return [
    // Argo CD never deletes a definition.
    ...holdingsOf(graph, object).filter(
      held => !(Application.is(object) && CustomResourceDefinition.is(held)),
    ),
    ...(hasUnknownEffect(draft, object) ? claimsNamedAfter(draft, object) : []),
  ];
}

/**
 * For a plan that sets a root's controller to work. We cannot know what it will apply or prune, so all that the root
 * holds is exposed: its volumes are retained first, and any protection in it blocks.
 */
export function wake(draft: Draft, root: ClusterObject): void {
  const { graph, effects } = draft;
  const held = [...reachable([root], object => withinReachOf(draft, object))];
  effects.expose(held, 'controller');
  effects.expose(
    held.flatMap(object => graph.targetsOf(object, 'mounts')),
    'beside',
  );
}
