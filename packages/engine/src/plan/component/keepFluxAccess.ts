import { argoSyncOptionsOf } from '../../cluster/cascade';
import { isSystemNamespace } from '../../cluster/graph/systemNamespaces';
import { Application } from '../../cluster/kinds/argo/Application';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { RoleBinding } from '../../cluster/kinds/core/RoleBinding';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { named } from '../../cluster/kinds/named';
import { storedRevisionsOf } from '../../cluster/storedRevisionsOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { formatRef, toRef } from '../../model/Ref';
import { isDefined, unique } from '../../model/util/collections';
import { listed } from '../../model/util/wording';
import type { Draft, DraftPatch } from '../draft/Draft';
import { setAnnotations, testIdentity } from '../draft/jsonPatch';
import {
  accessOf,
  type FluxRoot,
  isFluxRoot,
  takenWith,
} from '../removal/fluxAccess';

/** Says that an object's opt-out is ours, and lasts only until the root that it names has gone. */
const KEPT_FOR_ANNOTATION = 'reconciliation-health/kept-for';

export function isKeptForFlux({ annotations }: ClusterObject): boolean {
  return KEPT_FOR_ANNOTATION in annotations;
}

export interface KeptAccess {
  steps: DraftPatch[];
  /** The roots that could lose their access all the same, each with what it could lose. */
  atRisk: Map<ClusterObject, ClusterObject[]>;
  /** For whoever makes the change in Git. */
  advice: string[];
}

/** The namespaces whose deletion would take Helm's records or the root's access along. */
function namespacesNeededBy(
  { graph, request }: Draft,
  root: FluxRoot,
  access: readonly ClusterObject[],
): ClusterObject[] {
  const storage = HelmRelease.is(root)
    ? graph
        .destinationOf(root)
        ?.get(Namespace, undefined, releaseIdentityOf(root).storageNamespace)
    : undefined;
  return unique([
    storage,
    ...access.map(one =>
      graph.of(one).get(Namespace, undefined, one.namespace),
    ),
  ])
    .filter(isDefined)
    .filter(
      one =>
        !isSystemNamespace(graph.of(one), one.name, request.systemNamespaces) &&
        // A parent's own namespace does not leave Git with one of its apps.
        !graph
          .sourcesOf(one, 'manages')
          .some(({ namespace }) => namespace === one.name),
    );
}

function keepStep(
  object: ClusterObject,
  managers: readonly ClusterObject[],
  root: FluxRoot,
): DraftPatch {
  const syncOptions = [
    ...argoSyncOptionsOf(object).filter(
      option => option && !/^(?:Prune|Delete)=/.test(option),
    ),
    'Prune=false',
    'Delete=false',
  ];
  return {
    verb: 'patch',
    purpose: 'pause',
    ref: toRef(object),
    why: `Keep ${named(
      object,
    )} from being pruned, since Flux needs it until ${named(root)} has gone.`,
    patch: [
      testIdentity(object),
      ...setAnnotations({
        [KEPT_FOR_ANNOTATION]: formatRef(root),
        ...(managers.some(Kustomization.is) && {
          [`${Kustomization.group}/prune`]: 'disabled',
        }),
        ...(managers.some(Application.is) && {
          'argocd.argoproj.io/sync-options': syncOptions.join(','),
        }),
      }),
    ],
    mustHold: true,
  };
}

/**
 * For a component that leaves through a change in Git, where the parent prunes in an order of its own. What Flux needs
 * is taken out of that prune where that can be done. Elsewhere only the author of the change can keep it.
 */
export function keepFluxAccess(
  draft: Draft,
  going: readonly ClusterObject[],
): KeptAccess {
  const { graph, effects } = draft;
  const members = new Set(going);
  const managersOf = (object: ClusterObject) =>
    graph.sourcesOf(object, 'manages');
  const isExposed = (object: ClusterObject) =>
    managersOf(object).length > 0 && !effects.optedOut.has(object);
  const canOptOut = (object: ClusterObject) =>
    members.has(object) &&
    // Kubernetes lets nobody annotate a role or a binding who lacks the rights that it grants.
    object.group !== RoleBinding.group &&
    managersOf(object).every(
      one => Kustomization.is(one) || Application.is(one),
    );
  const kept: KeptAccess = { steps: [], atRisk: new Map(), advice: [] };
  for (const root of going.filter(isFluxRoot)) {
    const access = accessOf(draft, root);
    const exposed = access.filter(isExposed);
    // An account without its rights would be worse than none: Flux would try for ever, rather than let the root go.
    const keepable = exposed.every(canOptOut) ? exposed : [];
    for (const object of keepable) {
      effects.optedOut.add(object);
      kept.steps.push(keepStep(object, managersOf(object), root));
    }
    const unprotected = [
      ...access,
      ...namespacesNeededBy(draft, root, access),
    ].filter(isExposed);
    if (unprotected.length === 0) continue;

    const advice = `Keep ${listed(unprotected.map(named))} in Git until ${named(
      root,
    )} has gone.`;
    kept.atRisk.set(root, unprotected);
    kept.advice.push(advice);
    draft.warn(
      'keep-in-git',
      `${advice} Otherwise Flux cannot remove what it installed, and no delete hook runs. If Flux then gives up, the operation deletes what is left.`,
      root,
    );
  }
  return kept;
}

/** What would go on running if these roots lost their access and Flux let them go, with Helm's records of it. */
export function leftBehindBy(
  draft: Draft,
  atRisk: KeptAccess['atRisk'],
): ClusterObject[] {
  const { graph, effects } = draft;
  const left = [...atRisk].flatMap(([root, exposed]) => {
    const taken = isFluxRoot(root) ? takenWith(draft, root) : [];
    const records = [root, ...taken]
      .filter(HelmRelease.is)
      .flatMap(release => storedRevisionsOf(graph, release))
      .map(({ secret }) => secret);
    // Where only namespaces are at risk, their deletion takes all that is in them.
    const goesAnyway = (object: ClusterObject) =>
      exposed.every(Namespace.is) &&
      exposed.some(
        ({ name, cluster }) =>
          name === object.namespace && cluster === object.cluster,
      );
    return [...taken, ...records].filter(object => !goesAnyway(object));
  });
  return unique(left).filter(
    object =>
      effects.removal.has(object) &&
      !effects.uncertain.has(object) &&
      !object.deletionTimestamp,
  );
}
