import {
  deployment,
  gitUrl,
  job,
  kinds,
  podScript,
  waitFor,
} from 'reconciliation-health-lab';
import { ID } from '../../__testUtils__/fixtures';
import { claim, mounting, OWNERS } from '../../__testUtils__/labObjects';

export const inArgo = (kind, name) => ({ ...kind, namespace: 'argocd', name });

export function ownMetadata(id, name, namespace = id) {
  return {
    namespace,
    name,
    labels: { [ID]: id },
    annotations: { [OWNERS]: 'group:default/team-a' },
  };
}

export function cronJob(namespace, name, options = {}) {
  // Half a day away, so that it does not fire during a test.
  const hour = (new Date().getUTCHours() + 12) % 24;
  const { metadata, spec } = job(namespace, name, options);
  return {
    ...kinds.cronJob,
    metadata,
    spec: {
      schedule: `0 ${hour} * * *`,
      timeZone: 'Etc/UTC',
      jobTemplate: { spec },
    },
  };
}

export function teardown(namespace, script = {}, container = {}) {
  const made = cronJob(namespace, 'teardown', {
    annotations: podScript(script),
    container,
  });
  made.metadata.annotations = { 'reconciliation-health/teardown': 'true' };
  made.spec.suspend = true;
  made.spec.jobTemplate.spec.ttlSecondsAfterFinished = 0;
  return made;
}

/** A Deployment, a claim and a CronJob on that claim. */
export function workloads(namespace) {
  return [
    deployment(namespace, 'web', mounting('data')),
    claim(namespace, 'data'),
    cronJob(namespace, 'nightly', mounting('data')),
  ];
}

export function application(id, spec = {}) {
  return {
    ...kinds.application,
    metadata: {
      ...ownMetadata(id, id, 'argocd'),
      finalizers: ['resources-finalizer.argocd.argoproj.io'],
    },
    spec: {
      project: id,
      source: { repoURL: gitUrl, path: id, targetRevision: 'main' },
      destination: { server: 'https://kubernetes.default.svc', namespace: id },
      syncPolicy: { automated: { prune: true, selfHeal: true } },
      ...spec,
    },
  };
}

export function project(id) {
  return {
    ...kinds.appProject,
    metadata: ownMetadata(id, id, 'argocd'),
    spec: {
      sourceRepos: ['*'],
      destinations: [{ server: '*', namespace: '*' }],
      clusterResourceWhitelist: [{ group: '*', kind: '*' }],
    },
  };
}

export function untilHealthy(lab, name) {
  return waitFor(
    `the Application ${name} to be healthy`,
    async () => {
      const { status, operation } =
        (await lab.get(inArgo(kinds.application, name))) ?? {};
      return (
        status?.sync?.status === 'Synced' &&
        status.health?.status === 'Healthy' &&
        !operation
      );
    },
    120_000,
  );
}

export async function deployWithArgo(lab, id, manifests) {
  lab.git.write(id, manifests);
  await lab.apply([project(id), application(id)]);
  await untilHealthy(lab, id);
}

export function volumeOf(lab, namespace, name = 'data') {
  return waitFor(
    `claim ${namespace}/${name} to be bound`,
    async () => {
      const { status, spec } =
        (await lab.get({ ...kinds.claim, namespace, name })) ?? {};
      return status?.phase === 'Bound' && spec.volumeName;
    },
    120_000,
  );
}

/** All that a decommission pauses in an Application with the usual workloads. */
export async function pausesOf(lab, name) {
  const { spec, metadata } = await lab.get(inArgo(kinds.application, name));
  const nightly = { ...kinds.cronJob, namespace: name, name: 'nightly' };
  return {
    automated: spec.syncPolicy.automated,
    mark: metadata.annotations['reconciliation-health/deleting'],
    suspend: (await lab.get(nightly)).spec.suspend,
  };
}

export const unpaused = {
  automated: { prune: true, selfHeal: true },
  suspend: false,
};
