import { kinds, type KubeObject } from 'reconciliation-health-lab';
import { type Component, isCrashing } from './naming';
import {
  condition,
  jobStatus,
  podStatus,
  type PodState,
  releaseStatus,
  replicaStatus,
} from './statuses';

const TEMPLATE_HASH = '6d4cf56db6';

function labelsOf({ name }: Component) {
  return {
    'backstage.io/kubernetes-id': name,
    'app.kubernetes.io/name': name,
    'app.kubernetes.io/version': '1.4.2',
  };
}

function metadataOf(component: Component, name = component.name) {
  return { name, namespace: component.namespace, labels: labelsOf(component) };
}

function installed(component: Component, name?: string) {
  return {
    ...metadataOf(component, name),
    annotations: {
      'meta.helm.sh/release-name': component.name,
      'meta.helm.sh/release-namespace': component.namespace,
    },
  };
}

function childOf(component: Component, owner: KubeObject, suffix: string) {
  const { apiVersion, kind, metadata } = owner;
  const { name, uid = '' } = metadata;
  return {
    ...metadataOf(component, `${name}-${suffix}`),
    ownerReferences: [{ apiVersion, kind, name, uid, controller: true }],
  };
}

function podSpec({ name }: Component, restartPolicy: 'Always' | 'Never') {
  const probe = { httpGet: { path: '/healthz', port: 8080 } };
  const container = {
    name: 'main',
    image: `registry.example/${name}:1.4.2`,
    ports: [{ name: 'http', containerPort: 8080 }],
    env: Array.from({ length: 8 }, (_, index) => ({
      name: `SETTING_${index}`,
      value: `value-${index}-of-${name}`,
    })),
    envFrom: [{ configMapRef: { name } }],
    resources: {
      requests: { cpu: '100m', memory: '128Mi' },
      limits: { memory: '256Mi' },
    },
    readinessProbe: probe,
    livenessProbe: probe,
  };
  return { restartPolicy, containers: [container] };
}

function replicated(component: Component) {
  return {
    replicas: 2,
    selector: { matchLabels: { 'app.kubernetes.io/name': component.name } },
    template: {
      metadata: { labels: labelsOf(component) },
      spec: podSpec(component, 'Always'),
    },
  };
}

const readyPodsOf = (component: Component) => (isCrashing(component) ? 0 : 2);

export function teamObjects({ namespace, node }: Component): KubeObject[] {
  const capacity = { cpu: '32', memory: '128Gi', pods: '110' };
  const ready = [condition('Ready', true, 'Succeeded')];
  return [
    { ...kinds.namespace, metadata: { name: namespace } },
    { ...kinds.serviceAccount, metadata: { namespace, name: 'default' } },
    {
      ...kinds.node,
      metadata: { name: node },
      status: { capacity, allocatable: capacity, conditions: ready },
    },
    {
      ...kinds.ociRepository,
      metadata: { namespace, name: 'chart' },
      spec: { interval: '10m', url: 'oci://registry.example/charts/web-app' },
      status: { observedGeneration: 1, conditions: ready, artifact: {} },
    },
  ];
}

/** Those that own nothing and that nothing owns. */
export function looseObjects(component: Component): KubeObject[] {
  const { name } = component;
  const cpu = (field: string, value: object) => [
    { type: 'Resource', resource: { name: 'cpu', [field]: value } },
  ];
  return [
    {
      ...kinds.helmRelease,
      metadata: metadataOf(component),
      spec: {
        interval: '10m',
        chartRef: { kind: 'OCIRepository', name: 'chart' },
        values: podSpec(component, 'Always').containers[0],
      },
      status: releaseStatus(component),
    },
    {
      ...kinds.configMap,
      metadata: installed(component),
      data: { 'settings.ini': `feature = on for ${name}\n`.repeat(40) },
    },
    {
      ...kinds.service,
      metadata: installed(component),
      spec: {
        clusterIP: 'None',
        selector: { 'app.kubernetes.io/name': name },
        ports: [{ name: 'http', port: 80, targetPort: 8080 }],
      },
    },
    {
      ...kinds.autoscaler,
      metadata: installed(component),
      spec: {
        scaleTargetRef: { ...kinds.deployment, name },
        minReplicas: 2,
        maxReplicas: 6,
        metrics: cpu('target', { type: 'Utilization', averageUtilization: 70 }),
      },
      status: {
        currentReplicas: 2,
        desiredReplicas: 2,
        currentMetrics: cpu('current', { averageUtilization: 40 }),
        conditions: [
          condition('AbleToScale', true, 'ReadyForNewScale'),
          condition('ScalingActive', true, 'ValidMetricFound'),
          condition('ScalingLimited', false, 'DesiredWithinRange'),
        ],
      },
    },
  ];
}

export function deploymentOf(component: Component): KubeObject {
  const ready = readyPodsOf(component);
  return {
    ...kinds.deployment,
    metadata: installed(component),
    spec: replicated(component),
    status: {
      ...replicaStatus(ready),
      updatedReplicas: 2,
      conditions: [
        condition('Available', ready > 0),
        condition('Progressing', true, 'NewReplicaSetAvailable'),
      ],
    },
  };
}

export function replicaSetOf(
  component: Component,
  deployment: KubeObject,
): KubeObject {
  return {
    apiVersion: 'apps/v1',
    kind: 'ReplicaSet',
    metadata: childOf(component, deployment, TEMPLATE_HASH),
    spec: replicated(component),
    status: replicaStatus(readyPodsOf(component)),
  };
}

export function jobOf(
  component: Component,
  suffix: string,
  state: 'succeeded' | 'failed',
): KubeObject {
  return {
    ...kinds.job,
    metadata: installed(component, `${component.name}-${suffix}`),
    spec: {
      backoffLimit: 0,
      template: {
        metadata: { labels: labelsOf(component) },
        spec: podSpec(component, 'Never'),
      },
    },
    status: jobStatus(state),
  };
}

export function podOf(
  component: Component,
  {
    owner,
    suffix,
    state,
  }: { owner: KubeObject; suffix: string; state: PodState },
): KubeObject {
  const policy = owner.kind === kinds.job.kind ? 'Never' : 'Always';
  return {
    ...kinds.pod,
    metadata: childOf(component, owner, suffix),
    spec: { ...podSpec(component, policy), nodeName: component.node },
    status: podStatus(component, state),
  };
}

export function firstPodOf({ name, namespace }: Component) {
  return { ...kinds.pod, namespace, name: `${name}-${TEMPLATE_HASH}-a` };
}
