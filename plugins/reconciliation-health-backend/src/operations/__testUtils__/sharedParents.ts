import { fluxRoot, kinds, waitForCondition } from 'reconciliation-health-lab';
import { ownedNamespace } from '../../__testUtils__/labObjects';
import {
  application,
  inArgo,
  project,
  untilHealthy,
  workloads,
} from './applications';

/** Puts the manifests in a Kustomization of another team. It sees no commit before `removeFromGit`, so it heals nothing. */
export async function underKustomization(lab, name, manifests) {
  const home = `${name}-parent`;
  const source = { ...kinds.gitRepository, namespace: home, name: 'platform' };
  const parent = { ...kinds.kustomization, namespace: home, name: home };
  const other = {
    ...kinds.configMap,
    metadata: { namespace: home, name: 'other' },
  };
  const [repository, , root] = fluxRoot(home);
  root.metadata.annotations = {};
  lab.git.write(home, [other, ...manifests]);
  await lab.apply([
    ownedNamespace(home, 'group:default/platform'),
    repository,
    root,
  ]);
  await waitForCondition(lab, parent, 'Ready');
  await lab.patch(source, { spec: { suspend: true } });
  return async function removeFromGit() {
    lab.git.write(home, [other]);
    await lab.patch(source, { spec: { suspend: false } });
  };
}

/** An Application with the usual workloads, in an app of apps that is synced by hand and so prunes nothing. */
export async function underApplication(lab, name, more = []) {
  const home = `${name}-parent`;
  const parent = application(home, {
    destination: {
      server: 'https://kubernetes.default.svc',
      namespace: 'argocd',
    },
    syncPolicy: {},
  });
  parent.metadata.annotations = {};
  lab.git.write(name, [...workloads(name), ...more]);
  lab.git.write(home, [application(name)]);
  await lab.apply([project(name), project(home), parent]);
  await lab.patch(inArgo(kinds.application, home), { operation: { sync: {} } });
  await untilHealthy(lab, name);
  await untilHealthy(lab, home);
  return function removeFromGit() {
    lab.git.write(home, []);
  };
}
