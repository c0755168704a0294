// These tests rely on nothing that only the stand-ins do, so that they also run against the real controllers.
import {
  connectDirectly,
  readSnapshot,
} from 'backstage-plugin-reconciliation-health-node';
import { evaluate } from 'reconciliation-health-engine';
import {
  deployment,
  fluxRoot,
  helmRelease,
  kinds,
  podScript,
  waitFor,
  waitForCondition,
} from 'reconciliation-health-lab';
import { annotate, claim, ownedNamespace } from '../__testUtils__/labObjects';
import {
  ActingLab,
  kept,
  PATIENCE_MS,
} from '../operations/__testUtils__/ActingLab';
import {
  application,
  inArgo,
  project,
  untilHealthy,
  volumeOf,
} from '../operations/__testUtils__/applications';

jest.setTimeout(600_000);

const rig = new ActingLab();
let lab;

beforeAll(async () => {
  await rig.startCluster({ without: ['metrics', 'platform'] });
  lab = rig.lab;
  for (const name of [
    'quiet',
    'unready',
    'refused',
    'lost',
    'drifted',
    'empty',
  ])
    await rig.addComponent(name);
  await lab.apply({
    ...project('shared'),
    spec: {
      sourceRepos: ['*'],
      destinations: [{ server: '*', namespace: '*' }],
    },
  });
  await rig.startBackend({ scan: true });
});
afterAll(() => rig.stop());

const eventually = (what, check) => waitFor(what, check, PATIENCE_MS);
const kustomizationOf = name => ({
  ...kinds.kustomization,
  namespace: name,
  name,
});
const applicationOf = name => inArgo(kinds.application, name);
const webIn = namespace => ({ ...kinds.deployment, namespace, name: 'web' });
const statusOf = async ref => (await lab.get(ref))?.status ?? {};

function healthOnce(name, holds) {
  return eventually(`${name} to satisfy ${holds}`, async () => {
    const body = await rig.backend.health(name);
    if (!holds(body)) throw new Error(JSON.stringify(body.findings));
    return body;
  });
}
const untilWell = name =>
  healthOnce(name, ({ health }) => health === 'healthy');

/** Waits for the words too, since a scan may first catch a failure in mid-attempt, when the status has none. */
async function findingOnce(name, code, words = '') {
  const { health, findings } = await healthOnce(name, body =>
    body.findings.some(one => one.code === code && one.summary.includes(words)),
  );
  expect({ health, codes: findings.map(one => one.code) }).toEqual({
    health: 'degraded',
    codes: [code],
  });
  return findings[0];
}

/** Each time that a finding was open for the entity, by its code. One that closes and opens again is there twice. */
async function codesEverOpen(name) {
  const response = await rig.backend.get(
    `/entities/component/default/${name}/history`,
  );
  const { items } = await response.json();
  return items.map(({ code }) => code);
}

async function deployWithArgo(name, manifests, syncPolicy) {
  lab.git.write(name, manifests);
  await lab.apply(application(name, { project: 'shared', syncPolicy }));
}

it.concurrent(
  'a failed health check stays open through its retries',
  async () => {
    const name = 'unready';
    const web = script =>
      deployment(name, 'web', { annotations: podScript(script) });
    lab.git.write(name, [web({ ready: false })]);
    await lab.apply(
      fluxRoot(name, { wait: true, timeout: '4s', retryInterval: '1s' }),
    );
    const opened = await findingOnce(name, 'kustomization.unhealthy', 'web');

    const attempts = async () =>
      (await statusOf(kustomizationOf(name))).history[0].totalReconciliations;
    const before = await attempts();
    await eventually(
      'two more attempts',
      async () => (await attempts()) > before + 1,
    );
    expect(await findingOnce(name, 'kustomization.unhealthy')).toEqual(opened);

    lab.git.write(name, [web({})]);
    await untilWell(name);
    expect(await codesEverOpen(name)).toEqual(['kustomization.unhealthy']);
  },
);

it.concurrent('a refused sync is open while Argo CD retries it', async () => {
  const name = 'refused';
  const backoff = { duration: '1s', factor: 1 };
  await deployWithArgo(name, [deployment('not-yet', 'web')], {
    automated: {},
    retry: { limit: -1, backoff },
  });
  const opened = await findingOnce(name, 'application.sync-failed', 'not-yet');

  const sync = async () => (await statusOf(applicationOf(name))).operationState;
  const { phase, retryCount } = await sync();
  expect(phase).toBe('Running');
  await eventually(
    'three more attempts',
    async () => (await sync()).retryCount > retryCount + 2,
  );
  const { id, since, firstSeenAt, summary } = opened;
  expect(await findingOnce(name, 'application.sync-failed')).toMatchObject({
    id,
    since,
    firstSeenAt,
    summary,
  });

  await lab.apply(ownedNamespace('not-yet'));
  await untilWell(name);
  expect(await codesEverOpen(name)).toEqual(['application.sync-failed']);
});

it.concurrent(
  'an Application that has lost a member is not healthy',
  async () => {
    const name = 'lost';
    const manifests = ['web', 'worker'].map(one => deployment(name, one));
    // With auto-sync, another test's commit would bring it back.
    await deployWithArgo(name, manifests, undefined);
    const sync = () =>
      lab.patch(applicationOf(name), { operation: { sync: {} } });
    await sync();
    await untilHealthy(lab, name);
    await untilWell(name);

    await lab.delete(webIn(name));
    const { summary } = await findingOnce(name, 'application.member-missing');
    expect(summary).toContain('Deployment `web`');
    expect((await statusOf(applicationOf(name))).health.status).toBe('Healthy');

    await sync();
    await untilWell(name);
    expect(await codesEverOpen(name)).toEqual(['application.member-missing']);
  },
);

it.concurrent('drift that Flux only warns of is reported', async () => {
  const name = 'drifted';
  const release = { ...kinds.helmRelease, namespace: name, name: 'web' };
  const [, charts] = fluxRoot(name);
  await lab.apply([
    charts,
    helmRelease(release, 'objects', {
      interval: '3s',
      driftDetection: { mode: 'warn' },
      values: { objects: [deployment(name, 'web')] },
    }),
  ]);
  await waitForCondition(lab, release, 'Ready');
  await untilWell(name);

  await lab.patch(webIn(name), { spec: { replicas: 2 } });
  const { summary } = await findingOnce(name, 'helm-release.drifted');
  expect(summary).toContain('Deployment `web` was changed');

  await lab.patch(webIn(name), { spec: { replicas: 1 } });
  await untilWell(name);
  expect(await codesEverOpen(name)).toEqual(['helm-release.drifted']);
});

it.concurrent(
  'the advice for a claim that came back empty gets its data back',
  async () => {
    const name = 'empty';
    const data = { ...kinds.claim, namespace: name, name: 'data' };
    const removeClaim = async () => {
      await lab.delete(data);
      await rig.untilGone(data);
    };
    await lab.apply(claim(name, 'data'));
    const volume = { ...kinds.volume, name: await rig.putFile(name) };
    await lab.patch(volume, {
      metadata: {
        annotations: {
          'reconciliation-health/retained-from': `${name}/data`,
          'reconciliation-health/retained-for': 'group:default/team-a',
          'reconciliation-health/retained-holder-uid': await rig.liveUidOf(
            data,
          ),
        },
      },
      spec: { persistentVolumeReclaimPolicy: 'Retain' },
    });
    await removeClaim();
    await lab.apply(claim(name, 'data'));
    const { advice } = await findingOnce(name, 'claim.came-back-empty');
    expect(advice).toContain(
      `delete the claim, reattach volume \`${volume.name}\``,
    );

    await removeClaim();
    const plan = await rig.owner.ask({
      action: 'reattach-data',
      target: { kind: volume.kind, name: volume.name },
    });
    await rig.endsAs('succeeded', rig.confirm(plan));
    await lab.apply(claim(name, 'data'));
    expect(await rig.dataOn(await volumeOf(lab, name))).toEqual(kept);
    await untilWell(name);
  },
);

// Not concurrent, since a commit by another test would be a change.
it('controllers that keep looking cause no write, and are missed when they stop', async () => {
  const name = 'quiet';
  lab.git.write('quiet-flux', [deployment(name, 'worker')]);
  await deployWithArgo(name, [deployment(name, 'web')], { automated: {} });
  await lab.apply(
    fluxRoot(name, {
      path: './quiet-flux',
      interval: '2s',
      timeout: '1m',
      wait: true,
    }),
  );
  await untilHealthy(lab, name);
  await waitForCondition(lab, kustomizationOf(name), 'Ready');

  const looks = async () => [
    (await statusOf(applicationOf(name))).reconciledAt,
    (await statusOf(kustomizationOf(name))).history[0].lastReconciled,
  ];
  const untilBothLookAgain = async () => {
    const before = await looks();
    await eventually('both controllers to look again', async () => {
      await annotate(lab, applicationOf(name), {
        'argocd.argoproj.io/refresh': 'normal',
      });
      return (await looks()).every((time, index) => time > before[index]);
    });
    const now = Date.now();
    await healthOnce(
      name,
      body =>
        body.health === 'healthy' &&
        Date.parse(body.clusters[0].observedAt) > now,
    );
  };
  const storedReport = () =>
    rig.db('reports').where({ entity_ref: `component:default/${name}` });
  await untilBothLookAgain();
  const stored = await storedReport();
  expect(stored).toHaveLength(1);
  for (let round = 0; round < 3; round++) await untilBothLookAgain();
  expect(await storedReport()).toEqual(stored);
  expect(await codesEverOpen(name)).toEqual([]);

  const connection = await connectDirectly({
    kubeconfig: lab.kubeconfig('reader'),
  });
  const snapshot = await readSnapshot(connection).finally(() =>
    connection.close(),
  );
  const stoppedAfter = hours =>
    evaluate(snapshot, { now: new Date(Date.now() + hours * 3_600_000) })
      .findings.map(({ id }) => id)
      .filter(id => id.includes('controller-stopped'));
  expect(stoppedAfter(0)).toEqual([]);
  expect(stoppedAfter(13)).toEqual([
    'application.controller-stopped:argocd/application-controller',
    'flux.controller-stopped:kustomize-controller',
  ]);
});
