/** Flux applies these kinds first, and prunes them last. */
const firstKinds = [
  'CustomResourceDefinition',
  'Namespace',
  'ClusterRole',
  'StorageClass',
  'ClusterRoleBinding',
  'ResourceQuota',
  'ServiceAccount',
  'Role',
  'RoleBinding',
  'ConfigMap',
  'Secret',
  'Service',
  'Deployment',
  'StatefulSet',
  'CronJob',
];

export function inApplyOrder<T extends { kind: string }>(objects: T[]): T[] {
  const rank = ({ kind }: T) =>
    firstKinds.includes(kind) ? firstKinds.indexOf(kind) : firstKinds.length;
  return [...objects].sort((a, b) => rank(a) - rank(b));
}
