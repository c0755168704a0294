import { dump } from 'js-yaml';
import { kinds } from '../kube/kinds';
import type { Condition, KubeObject } from '../kube/types';
import { podScript } from '../standIns/nodes/podScript';
import { fluxRoot } from './fluxObjects';
import { entityLabels, type Scenario, scenarioTimeoutMs } from './Scenario';
import { waitForCondition } from './waitForCondition';
import { deployment, job } from './workloads';

type ContainerStatus = {
  restartCount: number;
  state: { waiting?: { reason: string } };
};
type PodStatus = {
  conditions?: Condition[];
  initContainerStatuses?: ContainerStatus[];
  containerStatuses?: ContainerStatus[];
};

const alert = 'create k8s job: unknown service';
const firstVariable = '/spec/template/spec/containers/0/env/0';
const overlay = {
  target: { kind: 'Deployment', name: 'engine' },
  patch: dump([
    { op: 'test', path: `${firstVariable}/name`, value: 'LOG_LEVEL' },
    { op: 'replace', path: `${firstVariable}/value`, value: 'debug' },
  ]),
};

function base(namespace: string, env: object[]) {
  const engine = deployment(namespace, 'engine', {
    annotations: podScript({
      log: `INFO dispatcher started\nERROR run 4711: ${alert}`,
    }),
    container: { env },
  });
  const missingSecret = 'secret "workflows/database" not found';
  const misspelt = 'registry.example.com/dashbaord:1.0.0';
  return [
    {
      ...engine,
      metadata: {
        ...engine.metadata,
        annotations: { 'reconciliation-health/log-alert': alert },
      },
    },
    {
      ...kinds.service,
      metadata: {
        namespace,
        name: 'engine-callbacks',
        labels: entityLabels(namespace),
      },
      spec: { selector: { app: 'engine' }, ports: [{ port: 8081 }] },
    },
    deployment(namespace, 'api', {
      annotations: podScript(
        {
          'exit-code': 1,
          'failure-log': `error: ${missingSecret}`,
          'termination-message': missingSecret,
        },
        'inject-secrets',
      ),
      pod: {
        initContainers: [
          {
            name: 'inject-secrets',
            image: 'registry.example.com/secret-injector:2.3.0',
          },
        ],
      },
    }),
    deployment(namespace, 'dashboard', {
      annotations: podScript({ 'missing-image': misspelt }),
      container: { image: misspelt },
    }),
  ];
}

export const unschedulableJobs: Scenario = {
  needs: ['nodes', 'flux'],
  async run(lab, namespace) {
    const kustomization = {
      ...kinds.kustomization,
      namespace,
      name: namespace,
    };
    const env = [
      { name: 'LOG_LEVEL', value: 'info' },
      {
        name: 'CALLBACK_URL',
        value: `http://engine-callback.${namespace}.svc.cluster.local:8080`,
      },
    ];
    lab.git.write(namespace, base(namespace, env));
    await lab.apply(fluxRoot(namespace, { patches: [overlay] }));
    // The engine made this Job, so Flux does not know it.
    await lab.apply(
      job(namespace, 'process-orders', {
        pod: { nodeSelector: { dedicated: 'processing' } },
      }),
    );
    await waitForCondition(lab, kustomization, 'Ready');

    // The base reorders its variables, so the overlay's test no longer holds.
    lab.git.write(namespace, base(namespace, [...env].reverse()));
    await waitForCondition(
      lab,
      kustomization,
      'Reconciling',
      'ProgressingWithRetry',
    );

    await waitForCondition(
      lab,
      { ...kinds.deployment, namespace, name: 'engine' },
      'Available',
    );
    const waitForPod = (
      app: string,
      isStuck: (status: PodStatus) => boolean | undefined,
    ) =>
      lab.waitFor(
        `the pod of ${app} to be stuck`,
        async () => {
          const [pod] = await lab.list<KubeObject<unknown, PodStatus>>({
            ...kinds.pod,
            namespace,
            labelSelector: `app=${app}`,
          });
          return isStuck(pod?.status ?? {});
        },
        scenarioTimeoutMs,
      );
    await waitForPod('process-orders', ({ conditions }) =>
      conditions?.some(({ reason }) => reason === 'Unschedulable'),
    );
    await waitForPod(
      'dashboard',
      ({ containerStatuses }) =>
        containerStatuses?.[0].state.waiting?.reason === 'ImagePullBackOff',
    );
    await waitForPod(
      'api',
      ({ initContainerStatuses }) =>
        (initContainerStatuses?.[0].restartCount ?? 0) >= 3,
    );
  },
};
