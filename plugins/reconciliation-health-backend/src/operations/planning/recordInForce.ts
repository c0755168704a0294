import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';
import {
  type ClusterGraph,
  type ComponentRecord,
  consentingOwners,
  type PlanRequest,
  type Ref,
  refKey,
} from 'reconciliation-health-engine';
import type { EarlierDecommission } from './lastDecommission';

function namespaceRef(name: string): Ref {
  return { group: '', kind: 'Namespace', name };
}

/** A component record has its namespaces and projects by name. These UIDs say which ones were meant. */
export function homeUidsOf(
  graph: ClusterGraph,
  { namespaces, projects }: ComponentRecord,
): string[] {
  return [...namespaces.map(namespaceRef), ...projects].flatMap(
    ref => graph.find(ref)?.uid ?? [],
  );
}

/** What an earlier decommission still says about the cluster: its record, without the names that have changed hands. */
export function recordInForce(
  graph: ClusterGraph,
  { operation: { heading, mandate }, isFinalized }: EarlierDecommission,
  { entity }: PlanRequest,
): NonNullable<PlanRequest['decommissioned']> {
  const { plan, request, homeUids = [] } = mandate;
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
    if (ref.namespace && !isSameHome(namespaceRef(ref.namespace))) return true;
    const named = consentingOwners(graph, object);
    return (
      named.length > 0 &&
      owners.length > 0 &&
      !named.some(owner => owners.includes(owner))
    );
  };

  // A repeat lists only what was left, and must not make us forget the rest.
  const removes = new Map(
    [...(request.decommissioned?.removes ?? []), ...plan.removes].map(ref => [
      refKey(ref),
      ref,
    ]),
  );
  return {
    removes: isFinalized
      ? []
      : [...removes.values()].filter(ref => !isAnothers(ref)),
    component: plan.component && {
      ...plan.component,
      namespaces: plan.component.namespaces.filter(name =>
        isSameHome(namespaceRef(name)),
      ),
      projects: plan.component.projects.filter(isSameHome),
    },
  };
}
