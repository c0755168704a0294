import type { ClusterObject } from '../model/ClusterObject';
import { LabelSelector, Selection } from '../model/Selection';
import { reachable } from '../model/util/collections';
import { consentingOwners } from './consent';
import type { ClusterGraph } from './graph/ClusterGraph';
import { ID_LABEL } from './graph/labelSelector';
import { objectsNamed } from './graph/objectsNamed';
import { Application } from './kinds/argo/Application';
import { Namespace } from './kinds/core/Namespace';
import { HelmRelease } from './kinds/flux/HelmRelease';
import { isWorkload } from './kinds/workloads/workloadKinds';

export function labelSelectorOf({
  id,
  labels,
}: Selection): LabelSelector | undefined {
  return (
    labels ??
    (id ? [{ key: ID_LABEL, operator: 'In', values: [id] }] : undefined)
  );
}

function labelledObjects(
  graph: ClusterGraph,
  selection: Selection,
): ClusterObject[] {
  const { namespaces } = selection;
  const selector = labelSelectorOf(selection);
  if (!selector) return [];
  return graph.select(selector).filter(object => {
    const namespace = Namespace.is(object) ? object.name : object.namespace;
    return !namespaces?.length || !namespace || namespaces.includes(namespace);
  });
}

function argoApplications(
  graph: ClusterGraph,
  { argo }: Selection,
): ClusterObject[] {
  if (!argo?.name && !argo?.labels) return [];
  const candidates = argo.labels
    ? graph.select(argo.labels).filter(Application.is)
    : objectsNamed(graph, Application.kind, argo.name ?? '').filter(
        Application.is,
      );
  return candidates.filter(
    ({ name, namespace }) =>
      name === (argo.name ?? name) &&
      namespace === (argo.namespace ?? namespace),
  );
}

/** What the annotations select in one cluster. */
export function selectedIn(
  graph: ClusterGraph,
  selection: Selection,
): ClusterObject[] {
  return [
    ...labelledObjects(graph, selection),
    ...argoApplications(graph, selection),
  ];
}

/** What the annotations select themselves, before any link is followed. That includes a hub's roots which deploy here. */
export function selectedObjects(
  graph: ClusterGraph,
  selection: Selection,
): ClusterObject[] {
  return graph.clusters.flatMap(cluster =>
    selectedIn(cluster, selection).filter(
      object => cluster === graph || graph.destinationOf(object) === graph,
    ),
  );
}

/**
 * The selected objects and all that hangs from them: what they own, manage and mount, their volumes and autoscalers.
 * A child that is labelled for another entity is that entity's.
 * @public
 */
export function selectMembers(
  graph: ClusterGraph,
  selection: Selection,
  selected = selectedObjects(graph, selection),
): Set<ClusterObject> {
  const { id, consentedTo } = selection;
  const isOurs = ({ labels }: ClusterObject) =>
    !id || (labels[ID_LABEL] ?? id) === id;
  const members = reachable(selected, object =>
    [
      ...graph.targetsOf(object, 'owns', 'manages', 'mounts', 'binds'),
      ...graph.sourcesOf(object, 'scales'),
    ].filter(isOurs),
  );
  // Where only the pods or only the chart's objects carry the label, what runs them still decides their fate.
  for (const member of members) {
    for (const parent of graph.sourcesOf(member, 'owns', 'manages', 'scales')) {
      if (
        isOurs(parent) &&
        (isWorkload(parent) ||
          HelmRelease.is(parent) ||
          graph.targetsOf(parent, 'scales').length > 0)
      )
        members.add(parent);
    }
  }
  if (!consentedTo) return members;
  return new Set(
    [...members].filter(member =>
      consentingOwners(graph, member).some(owner =>
        consentedTo.includes(owner),
      ),
    ),
  );
}
