import {
  deployment,
  gitUrl,
  kinds,
  type Lab,
  missingImageMarker,
} from 'reconciliation-health-lab';
import { progress } from '../util/output';

export const SPOKE = 'spoke';
/** The name of the component, its Application and its namespace. */
export const SPOKE_APP = 'spoke-app';

const annotations = { 'reconciliation-health/owners': 'group:default/team-a' };

function spokeAppManifests() {
  const claim = {
    ...kinds.claim,
    metadata: { namespace: SPOKE_APP, name: 'uploads' },
    spec: {
      accessModes: ['ReadWriteOnce'],
      resources: { requests: { storage: '1Gi' } },
    },
  };
  const volume = {
    name: 'data',
    persistentVolumeClaim: { claimName: 'uploads' },
  };
  return [
    claim,
    deployment(SPOKE_APP, 'api', {
      container: { volumeMounts: [{ name: 'data', mountPath: '/data' }] },
      pod: { volumes: [volume] },
    }),
    deployment(SPOKE_APP, 'web', {
      container: { image: `registry.example.com/web:${missingImageMarker}` },
    }),
  ];
}

/** Gives the lab a second cluster, and an Application that deploys there. A lab that has them is left as it is. */
export async function provideSpoke(hub: Lab): Promise<Lab> {
  const registration = {
    ...kinds.secret,
    namespace: 'argocd',
    name: `cluster-${SPOKE}`,
  };
  if (await hub.get(registration)) return hub.cluster(SPOKE);

  progress('Starting the spoke');
  const spoke = await hub.addCluster(SPOKE);
  await spoke.apply({
    ...kinds.namespace,
    metadata: { name: SPOKE_APP, annotations },
  });
  hub.git.write(SPOKE_APP, spokeAppManifests());
  await hub.apply({
    ...kinds.application,
    metadata: {
      namespace: 'argocd',
      name: SPOKE_APP,
      annotations,
      finalizers: ['resources-finalizer.argocd.argoproj.io'],
    },
    spec: {
      project: 'default',
      source: { repoURL: gitUrl, path: SPOKE_APP },
      destination: { server: spoke.url, namespace: SPOKE_APP },
      syncPolicy: { automated: { prune: true, selfHeal: true } },
    },
  });
  return spoke;
}
