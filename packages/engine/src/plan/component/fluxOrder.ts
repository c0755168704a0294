import { isContainer } from '../../cluster/cascade';
import { manifestOf } from '../../cluster/holdingsOf';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { isPassiveKind } from '../../cluster/kinds/knownKinds';
import { named } from '../../cluster/kinds/named';
import { storedRevisionsOf } from '../../cluster/storedRevisionsOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { PatchOperation } from '../../model/PatchOperation';
import { toRef } from '../../model/Ref';
import { reachable, unique } from '../../model/util/collections';
import type { Draft, DraftStep } from '../draft/Draft';
import { testIdentity } from '../draft/jsonPatch';
import {
  accessOf,
  type FluxRoot,
  isFluxRoot,
  takenWith,
} from '../removal/fluxAccess';
import { deleteHooksOf } from '../removal/helmHooks';

/** No Flux object has this name, so one that depends on it applies nothing. */
export const hold: PatchOperation = {
  op: 'add',
  path: '/spec/dependsOn',
  value: [{ name: 'being-decommissioned' }],
};
/** Flux first ends the pass that it is in, health checks included. */
const HOLD_TIMEOUT_SECONDS = 15 * 60;

function isSetting(object: ClusterObject): boolean {
  return (
    isPassiveKind(object) ||
    ['ServiceAccount', 'ConfigMap', 'Secret'].includes(object.kind)
  );
}

function parentsOf({ graph }: Draft, root: ClusterObject): ClusterObject[] {
  return [...reachable([root], one => graph.sourcesOf(one, 'manages'))].slice(
    1,
  );
}

/** Helm needs the namespace of its records and the definitions of its kinds. A delete hook may use any setting beside it. */
function neededByHelm(draft: Draft, release: HelmRelease): ClusterObject[] {
  const { graph, effects } = draft;
  const manifest = manifestOf(storedRevisionsOf(graph, release)[0]);
  const destination = graph.destinationOf(release);
  if (!manifest || !destination) return [];
  const { namespace = '', storageNamespace } = releaseIdentityOf(release);
  const containers = [...effects.removal]
    .filter(isContainer)
    .filter(one => graph.of(one) === destination)
    .filter(one =>
      CustomResourceDefinition.is(one)
        ? manifest.objects.some(
            ({ group, kind }) =>
              group === one.spec.group && kind === one.spec.names?.kind,
          )
        : Namespace.is(one) && [namespace, storageNamespace].includes(one.name),
    );
  const runsHooks = deleteHooksOf(release, manifest).some(
    ({ kind }) => kind === 'Job' || kind === 'Pod',
  );
  const settings = runsHooks
    ? destination
        .contentsOf(namespace)
        .filter(
          one =>
            isSetting(one) &&
            graph.sourcesOf(one, 'manages').some(Kustomization.is),
        )
    : [];
  return [...containers, ...settings];
}

/** What goes in this plan, and has to outlast the root. */
function needsOf(draft: Draft, root: FluxRoot): ClusterObject[] {
  const own = new Set(takenWith(draft, root));
  return unique([
    ...accessOf(draft, root),
    ...(HelmRelease.is(root) ? neededByHelm(draft, root) : []),
  ]).filter(object => draft.effects.removal.has(object) && !own.has(object));
}

export interface FluxOrder {
  /** The roots that need something that another root takes along. Each wave has gone before the next is deleted. */
  waves: FluxRoot[][];
  needs: Map<ClusterObject, ClusterObject[]>;
}

/** Flux deletes all of a root's objects at once, so a root whose needs are among them has to have gone before. */
export function fluxOrderOf(
  draft: Draft,
  going: readonly ClusterObject[],
): FluxOrder {
  const roots = going.filter(isFluxRoot);
  const needs = new Map(roots.map(root => [root, needsOf(draft, root)]));
  const taken = new Map(
    roots.map(root => [root, new Set(takenWith(draft, root))]),
  );
  const precedes = (first: FluxRoot, second: FluxRoot) =>
    needs.get(first)?.some(need => taken.get(second)?.has(need));

  const waves = [];
  let left = roots.filter(first =>
    roots.some(second => precedes(first, second)),
  );
  while (left.length > 0) {
    const waiting = left;
    const free = waiting.filter(
      root => !waiting.some(other => precedes(other, root)),
    );
    // Roots that need each other's objects have no right order.
    const wave = free.length > 0 ? free : waiting;
    waves.push(wave);
    left = waiting.filter(root => !wave.includes(root));
  }
  return { waves, needs };
}

/**
 * Keeps the component's Kustomizations from creating these roots again. A suspended one would skip its prune, while one
 * that waits for a dependency still prunes. Parents come first, or one would undo its child's hold.
 */
export function holdSteps(
  draft: Draft,
  early: readonly ClusterObject[],
): DraftStep[] {
  return unique(early.flatMap(root => parentsOf(draft, root)))
    .filter(Kustomization.is)
    .filter(
      parent => draft.effects.removal.has(parent) && !parent.deletionTimestamp,
    )
    .sort((a, b) => parentsOf(draft, a).length - parentsOf(draft, b).length)
    .flatMap((parent): DraftStep[] => [
      {
        verb: 'patch',
        purpose: 'pause',
        ref: toRef(parent),
        why: `Stop ${named(
          parent,
        )} from creating anything again, with a dependency that does not exist.`,
        patch: [testIdentity(parent), hold],
        optional: true,
      },
      {
        verb: 'wait',
        ref: toRef(parent),
        why: `Wait until ${named(parent)} has stopped applying.`,
        until: {
          type: 'status',
          // Flux looks at the source before the dependencies.
          tests: [
            {
              condition: 'Ready',
              status: 'False',
              reasons: ['DependencyNotReady', 'ArtifactFailed', 'AccessDenied'],
            },
          ],
          orGone: true,
        },
        timeoutSeconds: HOLD_TIMEOUT_SECONDS,
      },
    ]);
}
