import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';
import {
  asSeenFrom,
  type ClusterGraph,
  type ComponentRecord,
  consentingOwners,
  namespaceRef,
  namespacesOf,
  type PlanRequest,
  type Ref,
  refKey,
} from 'reconciliation-health-engine';
import { clustersInForce, type EarlierDecommission } from './lastDecommission';
import { namespaceOf } from './namespaceOf';

type DecommissionRecord = NonNullable<PlanRequest['decommissioned']>;

/** A component record has its namespaces and projects by name. These UIDs say which ones were meant. */
export function homeUidsOf(
  graph: ClusterGraph,
  component: ComponentRecord,
): string[] {
  return [...namespacesOf(component), ...component.projects].flatMap(
    ref => graph.find(ref)?.uid ?? [],
  );
}

/** Its record in the terms of the cluster that asks, for the clusters where it counts and that are still configured. */
function recordOf(
  graph: ClusterGraph,
  earlier: EarlierDecommission,
): DecommissionRecord {
  const { heading, mandate } = earlier.operation;
  const { plan, request } = mandate;
  // A repeat lists only what was left, and must not make us forget the rest.
  const all = new Map(
    [...(request.decommissioned?.removes ?? []), ...plan.removes].map(ref => [
      refKey(ref),
      ref,
    ]),
  );
  const { removes, component } = asSeenFrom(
    { removes: [...all.values()], component: plan.component },
    { from: heading.cluster, to: earlier.seenFrom },
  );
  const inForce = clustersInForce(earlier);
  const isInView = ({ cluster }: Ref) =>
    graph.clusters.some(one => one.cluster === cluster);
  const counts = (ref: Ref) =>
    isInView(ref) && inForce.includes(ref.cluster ?? earlier.seenFrom);
  return {
    removes: removes.filter(counts),
    component: component && {
      ...component,
      roots: component.roots.filter(counts),
      spares: component.spares.filter(({ ref }) => isInView(ref)),
      otherNamespaces: component.otherNamespaces?.filter(counts),
      projects: component.projects.filter(counts),
    },
  };
}

/** What an earlier decommission still says about the cluster: its record, without the names that have changed hands. */
export function recordInForce(
  graph: ClusterGraph,
  earlier: EarlierDecommission,
  { entity }: PlanRequest,
): DecommissionRecord {
  const { heading, mandate } = earlier.operation;
  const { homeUids = [] } = mandate;
  const { id, labels } = entity?.selection ?? {};
  const owners = heading.consentedTo.flat();

  const isSameHome = (ref: Ref) => {
    const uid = graph.find(ref)?.uid;
    return !uid || homeUids.includes(uid);
  };
  const isAnothers = (ref: Ref) => {
    const object = graph.find({ ...ref, uid: undefined });
    if (!object) return false;
    const label = object.labels[entityAnnotations.kubernetesId];
    if (label && label === id) return false;
    if (object.uid === ref.uid) return Boolean(label && id && !labels);
    if (label && id) return true;
    const home = namespaceOf(ref);
    if (home && !isSameHome(home)) return true;
    const named = consentingOwners(graph, object);
    return (
      named.length > 0 &&
      owners.length > 0 &&
      !named.some(owner => owners.includes(owner))
    );
  };

  const { removes, component } = recordOf(graph, earlier);
  return {
    removes: earlier.isFinalized ? [] : removes.filter(ref => !isAnothers(ref)),
    component: component && {
      ...component,
      namespaces: component.namespaces.filter(name =>
        isSameHome(namespaceRef(name)),
      ),
      otherNamespaces: component.otherNamespaces?.filter(isSameHome),
      projects: component.projects.filter(isSameHome),
    },
  };
}
