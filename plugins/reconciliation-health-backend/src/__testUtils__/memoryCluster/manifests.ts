import { CASCADE } from './controllers/argo';
import { INTERVAL_SECONDS } from './controllers/kustomize';
import { PROVISIONER } from './controllers/storage';
import { MemoryCluster } from './MemoryCluster';
import {
  annotated,
  condition,
  inNamespace,
  labelled,
  manifest,
} from './objects';

export const ofTeamA = annotated({
  'reconciliation-health/owners': 'group:default/team-a',
});
export const ofShop = labelled({ 'backstage.io/kubernetes-id': 'shop' });
export const protect = annotated({ 'reconciliation-health/protect': 'true' });

const inFlux = { namespace: 'flux-system' };
const claimSpec = {
  storageClassName: 'standard',
  resources: { requests: { storage: '1Gi' } },
};

function template(claimNames: string[]) {
  return {
    spec: {
      containers: [{ name: 'main', image: 'registry.test/app:1' }],
      volumes: claimNames.map(claimName => ({
        name: claimName,
        persistentVolumeClaim: { claimName },
      })),
    },
  };
}

export const claim = (name, ...changes) =>
  manifest('PersistentVolumeClaim', name, { spec: claimSpec }, ...changes);

export const deployment = (name, claimNames, ...changes) =>
  manifest(
    'Deployment',
    name,
    { spec: { replicas: 1, template: template(claimNames) } },
    ...changes,
  );

/** Its claim is `disk-<name>-0`. */
export const statefulSet = (name, whenDeleted, ...changes) =>
  manifest(
    'StatefulSet',
    name,
    {
      spec: {
        replicas: 1,
        template: template([]),
        volumeClaimTemplates: [{ metadata: { name: 'disk' }, spec: claimSpec }],
        persistentVolumeClaimRetentionPolicy: { whenDeleted },
      },
    },
    ...changes,
  );

export const job = (name, claimNames, ...changes) =>
  manifest(
    'Job',
    name,
    { spec: { template: template(claimNames) } },
    ...changes,
  );

export const cronJob = (name, claimNames, ...changes) =>
  manifest(
    'CronJob',
    name,
    {
      spec: {
        schedule: '0 0 1 1 *',
        jobTemplate: { spec: { template: template(claimNames) } },
      },
    },
    ...changes,
  );

export const teardown = (name, claimNames, ...changes) =>
  cronJob(
    name,
    claimNames,
    annotated({ 'reconciliation-health/teardown': 'true' }),
    { spec: { suspend: true } },
    ...changes,
  );

export const autoscaler = (name, ...changes) =>
  manifest(
    'HorizontalPodAutoscaler',
    name,
    {
      spec: {
        maxReplicas: 3,
        scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name },
      },
    },
    ...changes,
  );

export const helmRelease = (name, ...changes) =>
  manifest(
    'HelmRelease',
    name,
    {
      spec: {
        interval: '10m',
        chartRef: { kind: 'OCIRepository', name: 'charts', ...inFlux },
      },
    },
    ...changes,
  );

/** It applies the path of its own name, as an Application does. */
export const kustomization = (name, ...changes) =>
  manifest(
    'Kustomization',
    name,
    inNamespace('flux-system'),
    {
      spec: {
        interval: `${INTERVAL_SECONDS}s`,
        path: name,
        prune: true,
        sourceRef: { kind: 'GitRepository', name: 'fleet', ...inFlux },
      },
    },
    ...changes,
  );

export const application = (name, ...changes) =>
  manifest(
    'Application',
    name,
    {
      metadata: { namespace: 'argocd', finalizers: [CASCADE] },
      spec: {
        project: 'default',
        source: { repoURL: 'https://git.example.test/fleet', path: name },
        destination: {
          server: 'https://kubernetes.default.svc',
          namespace: 'shop',
        },
        syncPolicy: { automated: { prune: true, selfHeal: true } },
      },
    },
    ...changes,
  );

/** With the GitOps tools' namespaces and sources, a storage class, and team-a's namespace `shop`. */
export function newCluster(): MemoryCluster {
  const cluster = new MemoryCluster();
  const source = {
    metadata: inFlux,
    status: { observedGeneration: 1, conditions: [condition('Ready', 'True')] },
  };
  for (const object of [
    ...['default', 'argocd', 'flux-system'].map(name =>
      manifest('Namespace', name),
    ),
    manifest('Namespace', 'shop', ofTeamA),
    manifest('StorageClass', 'standard', { provisioner: PROVISIONER }),
    manifest('GitRepository', 'fleet', source),
    manifest('OCIRepository', 'charts', source),
    manifest('AppProject', 'default', inNamespace('argocd')),
  ])
    cluster.create(object);
  return cluster;
}
