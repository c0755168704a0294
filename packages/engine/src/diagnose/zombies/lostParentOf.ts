import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { objectsNamed } from '../../cluster/graph/objectsNamed';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import {
  argoManagerOf,
  fluxManagersOf,
  parseApplicationName,
} from '../../cluster/graph/tracking';
import { deletedState } from '../../cluster/health/conventions/deletedState';
import { Application } from '../../cluster/kinds/argo/Application';
import { ApplicationSet } from '../../cluster/kinds/argo/ApplicationSet';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject, OwnerReference } from '../../model/ClusterObject';
import { kindKey, type Ref } from '../../model/Ref';
import { hasLocalFlux, localArgoNamespaces } from './localControllers';

/** A longer name is cut short in a label. */
const MAX_LABEL_LENGTH = 63;

export interface LostParent {
  ref: Ref;
  /** How the survivor names it. */
  link: 'owner reference' | 'tracking id' | 'Flux labels' | 'Helm annotations';
  /** Where it still exists, and reports that it is deleted. */
  remains?: ClusterObject;
  since?: string;
}

function isNamespaceGone(graph: ClusterGraph, name: string | undefined) {
  return (
    name !== undefined &&
    graph.isAbsent({ group: '', kind: Namespace.kind, name }) &&
    graph.contentsOf(name).length === 0
  );
}

function deletedOwner(
  object: ClusterObject,
  context: RuleContext,
): LostParent | undefined {
  for (const owner of context.graph.sourcesOf(object, 'owns')) {
    const state = deletedState(owner, context);
    if (state)
      return {
        ref: owner,
        link: 'owner reference',
        remains: owner,
        since: state.condition?.lastTransitionTime ?? owner.deletionTimestamp,
      };
  }
  return undefined;
}

function vanishedOwner(
  { owners, namespace }: ClusterObject,
  graph: ClusterGraph,
): LostParent | undefined {
  const isGone = (owner: OwnerReference) =>
    (isCustomKind(owner) ||
      [Application, ApplicationSet].some(
        kind => kindKey(kind) === kindKey(owner),
      )) &&
    graph.wasRead(owner, namespace) &&
    // One that was made again under its name adopts what it finds, and some operators refer across namespaces.
    !objectsNamed(graph, owner.kind, owner.name).some(
      other =>
        other.group === owner.group &&
        (!other.namespace ||
          other.namespace === namespace ||
          other.uid === owner.uid),
    );
  return owners.every(isGone)
    ? { ref: { ...owners[0], namespace }, link: 'owner reference' }
    : undefined;
}

/** Unlike `app.kubernetes.io/instance`, this label is set by nothing but Argo CD. Claims and endpoints inherit labels, so only workloads count. */
function labelledApplicationOf(
  object: ClusterObject,
): ReturnType<typeof argoManagerOf> {
  const label = object.labels['argocd.argoproj.io/instance'];
  if (!label || label.length >= MAX_LABEL_LENGTH || !isWorkload(object))
    return undefined;
  return parseApplicationName(label);
}

export function trackedApplicationOf(
  object: ClusterObject,
): ReturnType<typeof argoManagerOf> {
  return argoManagerOf(object) ?? labelledApplicationOf(object);
}

function vanishedApplication(
  object: ClusterObject,
  graph: ClusterGraph,
): LostParent | undefined {
  const tracked = trackedApplicationOf(object);
  if (!tracked) return undefined;
  const argoNamespaces = localArgoNamespaces(graph);
  const { group, kind } = Application;
  const places = tracked.namespace ? [tracked.namespace] : argoNamespaces;
  const isGone =
    argoNamespaces.length > 0 &&
    places.every(namespace => graph.wasRead(Application, namespace)) &&
    !objectsNamed(graph, kind, tracked.name).some(
      other =>
        Application.is(other) &&
        other.namespace === (tracked.namespace ?? other.namespace),
    );
  return isGone
    ? {
        ref: { group, kind, namespace: places[0], name: tracked.name },
        link: 'tracking id',
      }
    : undefined;
}

function vanishedFluxObject(
  object: ClusterObject,
  graph: ClusterGraph,
): LostParent | undefined {
  const managers = fluxManagersOf(object);
  // Labels that name a namespace which this cluster lacks are what a Flux in another cluster leaves.
  const areGone =
    managers.length > 0 &&
    hasLocalFlux(graph) &&
    managers.every(
      ref => graph.isAbsent(ref) && !isNamespaceGone(graph, ref.namespace),
    );
  return areGone ? { ref: managers[0], link: 'Flux labels' } : undefined;
}

/** A release's own namespace is in this cluster, whoever installed it. */
function vanishedRelease(
  object: ClusterObject,
  graph: ClusterGraph,
): LostParent | undefined {
  const name = object.annotations['meta.helm.sh/release-name'];
  const namespace = object.annotations['meta.helm.sh/release-namespace'];
  const { group, kind } = HelmRelease;
  return name && !object.namespace && isNamespaceGone(graph, namespace)
    ? { ref: { group, kind, namespace, name }, link: 'Helm annotations' }
    : undefined;
}

/** The parent that an object names, if that is known to have gone and no other has taken the object over. */
export function lostParentOf(
  object: ClusterObject,
  context: RuleContext,
): LostParent | undefined {
  const { graph } = context;
  // Controllers copy labels to what they create, so for an owned object only the owner counts.
  if (object.owners.length > 0)
    return deletedOwner(object, context) ?? vanishedOwner(object, graph);
  if (graph.sourcesOf(object, 'manages').length > 0) return undefined;
  return (
    vanishedApplication(object, graph) ??
    vanishedFluxObject(object, graph) ??
    vanishedRelease(object, graph)
  );
}
