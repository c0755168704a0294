import { join, resolve } from 'node:path';

// The lab only ever runs from source, so its own location is reliable.
// eslint-disable-next-line no-restricted-syntax
export const packageDir = resolve(__dirname, '../..');
export const repositoryDir = resolve(packageDir, '../..');
export const chartsDir = join(packageDir, 'charts');
export const rbacDir = join(repositoryDir, 'rbac');
export const accessChartDir = join(
  repositoryDir,
  'charts/reconciliation-health',
);
export const manifestsDir = join(packageDir, 'manifests');

/** Where a lab keeps what. */
export function labPaths(dir: string) {
  return {
    state: join(dir, 'state.json'),
    etcd: join(dir, 'etcd'),
    pki: join(dir, 'pki'),
    certificate: join(dir, 'pki', 'apiserver.crt'),
    certificateKey: join(dir, 'pki', 'apiserver.key'),
    logs: join(dir, 'logs'),
    git: join(dir, 'git'),
    chartRepository: join(dir, 'charts'),
    controllers: join(dir, 'controllers'),
    helm: join(dir, 'helm'),
    cluster: (name: string) => join(dir, 'clusters', name),
    volume: (name: string) => join(dir, 'volumes', name),
    store: (name: string) => join(dir, 'object-storage', name),
    kubeconfig: (name: string) => join(dir, `${name}.kubeconfig`),
  };
}
