import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';
import type { ClusterObject } from 'reconciliation-health-engine';

const idLabel = entityAnnotations.kubernetesId;
const workloadKinds = new Set([
  'Deployment',
  'StatefulSet',
  'DaemonSet',
  'CronJob',
  'Job',
  'Pod',
  'PersistentVolumeClaim',
  'HelmRelease',
  'Kustomization',
]);

export interface ComponentMetadata {
  name: string;
  description: string;
  annotations: Record<string, string>;
}

/** One component per kubernetes-id, per other Argo CD application, and per namespace with other workloads. */
export function componentsIn(
  objects: readonly ClusterObject[],
): ComponentMetadata[] {
  const distinct = new Map(
    objects
      .flatMap(componentFor)
      .map(component => [component.description, component]),
  );
  const taken = new Set<string>();
  return [...distinct.values()]
    .sort(
      (a, b) =>
        a.name.localeCompare(b.name) ||
        a.description.localeCompare(b.description),
    )
    .map(component => ({
      ...component,
      name: claimName(component.name, taken),
    }));
}

function componentFor({
  group,
  kind,
  namespace,
  name,
  labels,
  owners,
}: ClusterObject): ComponentMetadata[] {
  const id = labels[idLabel];
  if (id) {
    return [
      {
        name: id,
        description: `Labelled ${idLabel}=${id}`,
        annotations: { [idLabel]: id },
      },
    ];
  }
  if (!namespace) return [];
  if (group === 'argoproj.io' && kind === 'Application') {
    const annotations = {
      [entityAnnotations.argoAppName]: name,
      [entityAnnotations.argoAppNamespace]: namespace,
    };
    return [
      {
        name,
        description: `The Argo CD application ${namespace}/${name}`,
        annotations,
      },
    ];
  }
  if (workloadKinds.has(kind) && owners.length === 0) {
    const annotations = {
      [entityAnnotations.namespace]: namespace,
      [entityAnnotations.labelSelector]: `!${idLabel}`,
    };
    return [
      {
        name: namespace,
        description: `What has no ${idLabel} in namespace ${namespace}`,
        annotations,
      },
    ];
  }
  return [];
}

/** The catalog's names ignore case, and have at most 63 characters. */
function claimName(wanted: string, taken: Set<string>): string {
  for (let count = 1; ; count++) {
    const suffix = count > 1 ? `-${count}` : '';
    const name =
      wanted
        .toLowerCase()
        .slice(0, 63 - suffix.length)
        .replace(/[-_.]+$/, '') + suffix;
    if (!taken.has(name)) {
      taken.add(name);
      return name;
    }
  }
}
