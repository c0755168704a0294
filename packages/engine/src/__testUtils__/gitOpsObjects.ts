import { builder, condition, withConditions } from './objects';

export const box = builder('example.test/v1', 'Box');
export const gitRepository = builder(
  'source.toolkit.fluxcd.io/v1',
  'GitRepository',
);
export const helmRepository = builder(
  'source.toolkit.fluxcd.io/v1',
  'HelmRepository',
);
export const helmChart = builder('source.toolkit.fluxcd.io/v1', 'HelmChart');
export const applicationSet = builder(
  'argoproj.io/v1alpha1',
  'ApplicationSet',
  { metadata: { namespace: 'argocd' } },
);
export const clusterRole = builder(
  'rbac.authorization.k8s.io/v1',
  'ClusterRole',
  {},
  { namespaced: false },
);

export const notReady = (reason, message = '', minutes = 30) =>
  withConditions(condition('Ready', 'False', reason, message, minutes));
export { createdAgo } from './workloads';
export const unavailable = {
  status: { readyReplicas: 0, availableReplicas: 0 },
};
export const waitingFor = (
  name,
  message = `dependency 'shop/${name}' is not ready`,
) => ({
  spec: { dependsOn: [{ name }] },
  ...notReady('DependencyNotReady', message),
});
