import { gitUrl } from '../git/GitStore';
import { kinds } from '../kube/kinds';
import { chartsUrl } from '../standIns/flux/sources/charts';
import { entityLabels, ownedBy } from './Scenario';

/** A Kustomization named like its namespace, which applies the path of that name, and the sources for both. */
export function fluxRoot(namespace: string, spec: object = {}) {
  const source = (name: string) => ({
    namespace,
    name,
    labels: entityLabels(namespace),
  });
  return [
    {
      ...kinds.gitRepository,
      metadata: source('platform'),
      spec: { interval: '10m', url: gitUrl, ref: { branch: 'main' } },
    },
    {
      ...kinds.helmRepository,
      metadata: source('charts'),
      spec: { interval: '10m', url: chartsUrl },
    },
    {
      ...kinds.kustomization,
      metadata: { namespace, name: namespace, ...ownedBy(namespace) },
      spec: {
        interval: '10m',
        path: `./${namespace}`,
        prune: true,
        sourceRef: { kind: 'GitRepository', name: 'platform' },
        ...spec,
      },
    },
  ];
}

export function helmRelease(
  { namespace, name }: { namespace: string; name: string },
  chart: string,
  spec: object,
) {
  return {
    ...kinds.helmRelease,
    metadata: { namespace, name, labels: entityLabels(namespace) },
    spec: {
      interval: '10m',
      chart: {
        spec: { chart, sourceRef: { kind: 'HelmRepository', name: 'charts' } },
      },
      ...spec,
    },
  };
}

/** The service account `deployer`, for `spec.serviceAccountName`, and the binding that gives it its namespace. */
export function deployerIn(namespace: string) {
  const metadata = { namespace, name: 'deployer' };
  const apiGroup = 'rbac.authorization.k8s.io';
  return [
    { ...kinds.serviceAccount, metadata },
    {
      apiVersion: `${apiGroup}/v1`,
      kind: 'RoleBinding',
      metadata,
      subjects: [{ kind: 'ServiceAccount', ...metadata }],
      roleRef: { apiGroup, kind: 'ClusterRole', name: 'cluster-admin' },
    },
  ];
}
