import { kinds } from '../kube/kinds';
import { argoNamespace } from '../standIns/argo/conventions';
import type { Application } from '../standIns/argo/types';
import { podScript } from '../standIns/nodes/podScript';
import {
  entityLabels,
  ownedBy,
  type Scenario,
  scenarioTimeoutMs,
} from './Scenario';
import { waitForCondition } from './waitForCondition';

const trainingJob = {
  template: {
    metadata: {
      annotations: podScript({
        'write-file': '/models/model.txt=weights after 40 epochs',
        log: 'Saved /models/model.txt',
      }),
    },
    spec: {
      restartPolicy: 'Never',
      containers: [
        {
          name: 'train',
          image: 'registry.example.com/trainer:5.2.0',
          volumeMounts: [{ name: 'models', mountPath: '/models' }],
        },
      ],
      volumes: [
        { name: 'models', persistentVolumeClaim: { claimName: 'models' } },
      ],
    },
  },
};

function manifests(scenario: string) {
  const labels = entityLabels(scenario);
  const podLabels = { app: 'web' };
  // Half a day away, so that it does not fire during a test.
  const hour = (new Date().getUTCHours() + 12) % 24;
  return [
    {
      ...kinds.deployment,
      metadata: { name: 'web', labels },
      spec: {
        replicas: 2,
        selector: { matchLabels: podLabels },
        template: {
          metadata: {
            labels: podLabels,
            annotations: podScript({
              log: 'Listening on :8080\nGET /predict 200',
            }),
          },
          spec: {
            containers: [
              { name: 'web', image: 'registry.example.com/predictor:5.2.0' },
            ],
          },
        },
      },
    },
    {
      ...kinds.service,
      metadata: { name: 'web', labels },
      spec: { selector: podLabels, ports: [{ port: 80, targetPort: 8080 }] },
    },
    {
      ...kinds.cronJob,
      metadata: { name: 'retrain', labels },
      spec: {
        schedule: `0 ${hour} * * *`,
        timeZone: 'Etc/UTC',
        jobTemplate: { spec: trainingJob },
      },
    },
    {
      ...kinds.claim,
      metadata: {
        name: 'models',
        labels,
        annotations: { 'argocd.argoproj.io/sync-wave': '1' },
      },
      spec: {
        accessModes: ['ReadWriteOnce'],
        resources: { requests: { storage: '5Gi' } },
      },
    },
  ];
}

export const zombieApp: Scenario = {
  needs: ['nodes', 'volumes', 'argo', 'platform'],
  async run(lab, namespace) {
    const name = namespace;
    const platformApp = { ...kinds.platformApp, namespace, name };
    const application = () =>
      lab.get<Application>({
        ...kinds.application,
        namespace: argoNamespace,
        name,
      });

    lab.git.write(name, manifests(name));
    await lab.apply({
      ...kinds.platformApp,
      metadata: { namespace, name, ...ownedBy(name) },
      spec: { path: name },
    });
    const isDeployed = async () => {
      const { status, operation } = (await application()) ?? {};
      return (
        status?.sync?.status === 'Synced' &&
        status.health?.status === 'Healthy' &&
        !operation
      );
    };
    await lab.waitFor(
      `the Application ${name} to be healthy`,
      isDeployed,
      scenarioTimeoutMs,
    );

    // A pipeline runs this Job, so Argo CD does not know it.
    await lab.apply({
      ...kinds.job,
      metadata: { namespace, name: 'train', labels: entityLabels(name) },
      spec: trainingJob,
    });
    await waitForCondition(
      lab,
      { ...kinds.job, namespace, name: 'train' },
      'Complete',
    );

    await lab.delete(platformApp);
    const isHalted = async () => {
      const claim = (
        await lab.get({ ...kinds.claim, namespace, name: 'models' })
      )?.metadata;
      const isOnlyHeld =
        claim?.deletionTimestamp &&
        claim.finalizers?.join() === 'kubernetes.io/pvc-protection';
      return (
        isOnlyHeld &&
        (await application())?.status?.health?.status === 'Progressing' &&
        !(await lab.get(platformApp))
      );
    };
    await lab.waitFor(
      'the cascade to halt at the claim',
      isHalted,
      scenarioTimeoutMs,
    );
  },
};
