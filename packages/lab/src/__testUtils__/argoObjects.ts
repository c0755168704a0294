import { gitUrl, kinds, type Lab } from '..';
import { localServer, resourcesFinalizer } from '../standIns/argo/conventions';

export const appRef = (name: string) => ({
  ...kinds.application,
  namespace: 'argocd',
  name,
});

export const synced = {
  status: {
    sync: { status: 'Synced' },
    operationState: { phase: 'Succeeded' },
  },
};

/** Syncs the Git path of its name into the namespace of its name. */
export function application(name: string, spec = {}) {
  return {
    ...kinds.application,
    metadata: { namespace: 'argocd', name, finalizers: [resourcesFinalizer] },
    spec: {
      project: 'default',
      source: { repoURL: gitUrl, path: name },
      destination: { server: localServer, namespace: name },
      syncPolicy: { automated: { prune: true, selfHeal: true } },
      ...spec,
    },
  };
}

export function applicationSet(name: string, apps: string[], spec = {}) {
  const template = application('{{name}}');
  return {
    ...kinds.applicationSet,
    metadata: { namespace: 'argocd', name },
    spec: {
      generators: [{ list: { elements: apps.map(app => ({ name: app })) } }],
      template: { metadata: { name: '{{name}}' }, spec: template.spec },
      ...spec,
    },
  };
}

export const conditionOf = (app, type: string) =>
  app?.status.conditions?.find(one => one.type === type);

/** Resolves once a pass has begun after the call, and gives the Application. */
export async function refreshed(lab: Lab, name: string, how = 'normal') {
  const annotation = 'argocd.argoproj.io/refresh';
  await lab.patch(appRef(name), {
    metadata: { annotations: { [annotation]: how } },
  });
  return lab.waitFor(`a refresh of ${name}`, async () => {
    const app = await lab.get(appRef(name));
    return !app?.metadata.annotations?.[annotation] && app;
  });
}
