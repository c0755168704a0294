import { kinds } from '../kube/kinds';
import { argoNamespace } from '../standIns/argo/conventions';
import type { Application } from '../standIns/argo/types';
import { podScript } from '../standIns/nodes/podScript';
import { entityLabels, ownedBy, scenarioTimeoutMs } from './Scenario';
import type { ScenarioLab } from './ScenarioLab';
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

export function getApplication(lab: ScenarioLab, name: string) {
  return lab.get<Application>({
    ...kinds.application,
    namespace: argoNamespace,
    name,
  });
}

/** A healthy PlatformApp, named like its namespace, whose claim has a file, a finished Job and a CronJob. */
export async function deployPlatformApp(
  lab: ScenarioLab,
  namespace: string,
  more: { manifests?: object[]; dataBoxes?: string[] } = {},
): Promise<void> {
  const name = namespace;
  lab.git.write(name, [...manifests(name), ...(more.manifests ?? [])]);
  await lab.apply({
    ...kinds.platformApp,
    metadata: { namespace, name, ...ownedBy(name) },
    spec: { path: name, dataBoxes: more.dataBoxes },
  });
  const isDeployed = async () => {
    const { status, operation } = (await getApplication(lab, name)) ?? {};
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
}
