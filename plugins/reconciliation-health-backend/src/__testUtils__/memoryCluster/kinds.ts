const clusterScoped = [
  'Namespace',
  'PersistentVolume',
  'StorageClass',
  'DataStore',
];

const byApiVersion = {
  v1: [
    'Namespace',
    'Pod',
    'PersistentVolumeClaim',
    'PersistentVolume',
    'ConfigMap',
    'Secret',
    'Event',
  ],
  'apps/v1': ['Deployment', 'StatefulSet', 'ControllerRevision'],
  'batch/v1': ['Job', 'CronJob'],
  'autoscaling/v2': ['HorizontalPodAutoscaler'],
  'storage.k8s.io/v1': ['StorageClass'],
  'helm.toolkit.fluxcd.io/v2': ['HelmRelease'],
  'kustomize.toolkit.fluxcd.io/v1': ['Kustomization'],
  'source.toolkit.fluxcd.io/v1': ['GitRepository', 'OCIRepository'],
  'argoproj.io/v1alpha1': ['Application', 'AppProject'],
  'lab.reconciliation-health.dev/v1': ['DataBox', 'DataStore', 'Database'],
};

function pluralOf(kind: string) {
  return `${kind.toLowerCase().replace(/y$/, 'ie').replace(/s$/, 'se')}s`;
}

/** What the cluster serves. No two kinds share a name. */
export const kinds = Object.entries(byApiVersion).flatMap(
  ([apiVersion, names]) =>
    names.map(kind => ({
      kind,
      apiVersion,
      group: apiVersion.includes('/') ? apiVersion.split('/')[0] : '',
      plural: pluralOf(kind),
      namespaced: !clusterScoped.includes(kind),
    })),
);

export const kindNamed = Object.fromEntries(kinds.map(one => [one.kind, one]));
