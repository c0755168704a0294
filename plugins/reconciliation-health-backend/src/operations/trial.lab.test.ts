import { rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  deployment,
  fluxRoot,
  kinds,
  podScript,
  podTemplate,
  waitFor,
  waitForCondition,
} from 'reconciliation-health-lab';
import { component, ID } from '../__testUtils__/fixtures';
import {
  annotate,
  claim,
  mounting,
  ownedNamespace,
  PROTECT,
} from '../__testUtils__/labObjects';
import { codesOf, kept, PATIENCE_MS } from './__testUtils__/ActingLab';
import { ToldLab } from './__testUtils__/ToldLab';
import {
  application,
  deployWithArgo,
  inArgo,
  ownMetadata,
  project,
  teardown,
  untilHealthy,
  workloads,
} from './__testUtils__/applications';
import {
  appOnClaim,
  claimIn,
  releaseIn,
  releaseOf,
} from './__testUtils__/releases';

jest.setTimeout(600_000);

const DAY = 86_400;
const settings = {
  environments: [
    { name: 'staging', clusters: ['lab'], namespaces: ['*-staging'] },
    { name: 'prod', clusters: ['lab'] },
  ],
};
const rig = new ToldLab();
let lab;

beforeAll(async () => {
  await rig.startCluster({ without: ['metrics', 'platform'] });
  lab = rig.lab;
  await rig.startBackend(settings);
});
afterAll(() => rig.stop());

const webIn = namespace => ({ ...kinds.deployment, namespace, name: 'web' });
const podsIn = namespace => lab.list({ ...kinds.pod, namespace });
const untilReady = (namespace, count = 1) =>
  waitFor(
    `${count} ready pods in ${namespace}`,
    async () =>
      (await podsIn(namespace)).filter(({ status }) =>
        status.conditions?.some(
          one => one.type === 'Ready' && one.status === 'True',
        ),
      ).length >= count,
    PATIENCE_MS,
  );
const withMetadata = (object, metadata) => ({
  ...object,
  metadata: { ...object.metadata, ...metadata },
});
const serviceIn = namespace => ({
  ...kinds.service,
  metadata: { namespace, name: 'web', labels: { [ID]: namespace } },
  spec: { selector: { app: 'web' }, ports: [{ port: 80 }] },
});

async function onTrial(name, trialSeconds) {
  const started = await rig.confirm(
    await rig.plan(name, 'decommission', { trialSeconds }),
  );
  const operation = await rig.until(started, ({ trial }) => trial);
  expect(operation.outcome).toBeUndefined();
  return operation;
}

async function restore(operation, state = 'cancelled') {
  await rig.owner.cancel(operation);
  return rig.endsAs(state, operation);
}

/** All that a trial could change. Kubernetes counts a DaemonSet's templates in an annotation. */
function stateOf(refs) {
  return Promise.all(
    refs.map(async ({ apiVersion, kind, metadata: { namespace, name } }) => {
      const { spec, metadata } = await lab.get({
        apiVersion,
        kind,
        namespace,
        name,
      });
      const marks = Object.keys(metadata.annotations ?? {}).filter(key =>
        /^reconciliation-health|skip-reconcile/.test(key),
      );
      return { kind, uid: metadata.uid, marks, spec };
    }),
  );
}

describe('a trial', () => {
  it.concurrent(
    'switches everything off without an alarm or the loss of a claim, and is undone exactly',
    async () => {
      const name = 'undone';
      await rig.addComponent(name);
      const set = (kind, setName, spec = {}) => ({
        apiVersion: 'apps/v1',
        kind,
        metadata: { namespace: name, name: setName },
        spec: {
          selector: { matchLabels: { app: setName } },
          template: podTemplate(setName),
          ...spec,
        },
      });
      const members = [
        ...workloads(name),
        serviceIn(name),
        set('DaemonSet', 'agent'),
        set('StatefulSet', 'db', {
          replicas: 2,
          persistentVolumeClaimRetentionPolicy: { whenScaled: 'Delete' },
          volumeClaimTemplates: [
            { metadata: { name: 'disk' }, spec: claim(name, 'disk').spec },
          ],
        }),
        {
          apiVersion: 'autoscaling/v2',
          kind: 'HorizontalPodAutoscaler',
          metadata: { namespace: name, name: 'web' },
          spec: {
            maxReplicas: 3,
            scaleTargetRef: {
              apiVersion: 'apps/v1',
              kind: 'Deployment',
              name: 'web',
            },
          },
        },
      ];

      lab.git.write(name, members);
      await lab.apply([project(name), application(name)]);
      const volume = await rig.putFile(name, 'disk-db-1');
      await untilReady(name, 4);
      const watched = [
        application(name),
        ...members,
        claim(name, 'disk-db-0'),
        claim(name, 'disk-db-1'),
      ];
      await waitFor('every pod to be ready', async () =>
        (await podsIn(name)).every(({ status }) => status.phase === 'Running'),
      );
      const before = await stateOf(watched);

      const operation = await onTrial(name, 7 * DAY);
      expect(Date.parse(operation.trial.endsAt) - Date.now()).toBeGreaterThan(
        6.99 * DAY * 1000,
      );
      expect(await podsIn(name)).toEqual([]);
      expect(
        (await lab.get({ ...kinds.cronJob, namespace: name, name: 'nightly' }))
          .spec.suspend,
      ).toBe(true);
      expect(await rig.dataOn(volume)).toEqual(kept);
      const health = await rig.backend.healthOnce(
        name,
        one => one.clusters[0].trial?.whole,
      );
      expect(health).toMatchObject({
        health: 'suspended',
        findings: [],
        clusters: [{ deletion: { phase: 'active' } }],
      });

      const { outcome } = await restore(operation);
      expect(outcome).toMatch(/Healthy again: .*StatefulSet\/undone\/db/);
      expect(outcome).toMatch(new RegExp(`These stay on Retain.*${volume}`));
      expect(await stateOf(watched)).toEqual(before);
      expect(
        rig.writesTo(`/${name}`).filter(({ method }) => method === 'DELETE'),
      ).toEqual([]);
    },
  );

  it.concurrent(
    'runs to its end under Flux, which applies nothing again and still uninstalls',
    async () => {
      const name = 'fluxed';
      await rig.addComponent(name);
      lab.git.write(name, [
        releaseOf(name, appOnClaim(name), {
          driftDetection: { mode: 'enabled' },
        }),
      ]);
      await lab.apply(fluxRoot(name));
      await waitForCondition(lab, releaseIn(name), 'Ready');
      const volume = await rig.putFile(name);
      const counts = [];
      rig.before(
        'DELETE',
        `/${name}/`,
        async () =>
          void counts.push((await lab.get(webIn(name)))?.spec.replicas ?? 0),
      );

      const operation = await onTrial(name, 6);
      expect((await lab.get(releaseIn(name))).spec.suspend).toBe(true);
      await rig.endsAs('succeeded', operation);
      expect(new Set(counts)).toEqual(new Set([0]));
      expect([
        await lab.get(webIn(name)),
        await lab.list({ ...kinds.secret, namespace: name }),
      ]).toEqual([undefined, []]);
      expect(await rig.dataOn(volume)).toEqual(kept);
    },
  );

  it.concurrent(
    'holds under a parent that heals itself, until the Application has left Git',
    async () => {
      const name = 'nested';
      await rig.addComponent(name);
      lab.git.write(name, appOnClaim(name));
      const keeper = {
        ...kinds.configMap,
        metadata: { namespace: 'argocd', name: 'keeper' },
      };
      lab.git.write('fleet', [keeper, application(name)]);
      await lab.apply([
        project(name),
        project('fleet'),
        application('fleet', {
          destination: {
            server: 'https://kubernetes.default.svc',
            namespace: 'argocd',
          },
        }),
      ]);
      await untilHealthy(lab, name);
      const volume = await rig.putFile(name);

      const operation = await rig.untilWaitingForGit(onTrial(name, 6));
      expect(await podsIn(name)).toEqual([]);
      lab.git.write('fleet', [keeper]);
      await rig.endsAs('succeeded', operation);
      expect([await lab.get(webIn(name)), await rig.dataOn(volume)]).toEqual([
        undefined,
        kept,
      ]);
    },
  );

  it.concurrent.each([
    [
      'grown',
      name => lab.apply(claim(name, 'extra')),
      /nothing was removed.*would also remove.*extra/,
    ],
    [
      'guarded',
      name => annotate(lab, claimIn(name), { [PROTECT]: 'true' }),
      /nothing was removed.*is protected/,
    ],
    [
      'woken',
      name => lab.patch(webIn(name), { spec: { replicas: 1 } }),
      /switched Deployment `web` on again/,
    ],
  ])(
    'removes nothing of a component that is %s meanwhile, and brings it back',
    async (name, change, why) => {
      await rig.addComponent(name);
      await lab.apply(appOnClaim(name));
      await untilReady(name);
      const operation = await onTrial(name, 10);
      await change(name);

      expect((await rig.endsAs('failed', operation)).outcome).toMatch(why);
      expect(
        rig.writesTo(`/${name}/`).filter(({ method }) => method === 'DELETE'),
      ).toEqual([]);
      expect((await lab.get(webIn(name))).status.readyReplicas).toBe(1);
    },
  );

  it.concurrent(
    'ends, and says what is left, where its paused root is deleted',
    async () => {
      const name = 'pruned';
      await rig.addComponent(name);
      lab.git.write(name, appOnClaim(name));
      await lab.apply(fluxRoot(name));
      await untilReady(name);
      const volume = await rig.putFile(name);
      const operation = await onTrial(name, 30);
      await lab.delete({ ...kinds.kustomization, namespace: name, name });

      const { outcome, findings } = await rig.endsAs('failed', operation);
      expect(outcome).toMatch(
        /^Something has deleted Kustomization.*Healthy again.*Deleted while it was paused/,
      );
      expect([findings.map(({ id }) => id), await rig.dataOn(volume)]).toEqual([
        ['operation.unfinished:root-deleted'],
        kept,
      ]);
    },
  );

  it.concurrent(
    'does not call a component restored that no longer starts',
    async () => {
      const name = 'spoilt';
      await rig.addComponent(name);
      await lab.apply([
        claim(name, 'data'),
        deployment(name, 'web', {
          ...mounting('data'),
          annotations: podScript({ 'read-file': '/data/orders.txt' }),
        }),
      ]);
      const volume = await rig.putFile(name);
      await untilReady(name);
      const operation = await onTrial(name, DAY);
      rmSync(join(lab.volumeDirectory(volume), 'orders.txt'));
      expect((await restore(operation, 'failed')).outcome).toMatch(
        /switched on, but not healthy.*keeps crashing/,
      );
    },
  );

  it.concurrent('is refused where a shared root would undo it', async () => {
    await rig.addComponent('lodger');
    lab.git.write('lodger', [
      deployment('lodger', 'web'),
      withMetadata(deployment('lodger', 'other'), { labels: {} }),
    ]);
    await lab.apply(
      fluxRoot('lodger').map(object => withMetadata(object, { labels: {} })),
    );
    await untilReady('lodger', 2);
    const { blockers } = await rig.plan('lodger', 'decommission', {
      trialSeconds: DAY,
    });
    expect(codesOf(blockers)).toEqual(['cannot-pause']);
  });
});

describe('dependents', () => {
  it.concurrent(
    'are acknowledged, told, counted for those who may not see them, and shown when they break',
    async () => {
      const owned = (name, team, relations = []) => ({
        ...component(name, { [ID]: name }),
        relations: [
          { type: 'ownedBy', targetRef: `group:default/${team}` },
          ...relations,
        ],
      });
      rig.entities.push(
        owned('shop', 'team-a', [
          { type: 'dependencyOf', targetRef: 'component:default/reports' },
          { type: 'providesApi', targetRef: 'api:default/prices' },
        ]),
        owned('checkout', 'team-b'),
        owned('reports', 'team-c'),
        owned('mobile', 'team-d'),
        {
          apiVersion: 'backstage.io/v1alpha1',
          kind: 'API',
          metadata: { name: 'prices' },
          relations: [
            { type: 'apiConsumedBy', targetRef: 'component:default/mobile' },
          ],
        },
      );
      const caller = (script = {}) =>
        deployment('checkout', 'caller', {
          annotations: podScript(script),
          container: {
            env: [{ name: 'SHOP_URL', value: 'http://web.shop.svc' }],
          },
        });
      await lab.apply([
        ownedNamespace('shop'),
        ownedNamespace('checkout', 'group:default/team-b'),
        deployment('shop', 'web'),
        serviceIn('shop'),
        caller(),
      ]);
      await rig.backend.healthOnce(
        'checkout',
        ({ health }) => health === 'healthy',
      );
      await untilReady('shop');

      const plan = await rig.plan('shop', 'decommission', { trialSeconds: 60 });
      expect(
        plan.dependents.items.map(({ name, owners, evidence }) => [
          name,
          ...owners,
          ...evidence,
        ]),
      ).toEqual([
        [
          'component:default/checkout',
          'group:default/team-b',
          'Deployment `caller` has a variable `SHOP_URL` that names Service `shop/web`.',
        ],
        [
          'component:default/mobile',
          'group:default/team-d',
          'The catalog says that it consumes the API `prices`.',
        ],
        [
          'component:default/reports',
          'group:default/team-c',
          'The catalog says that it depends on `shop`.',
        ],
      ]);
      await expect(
        rig.owner.confirm(plan, {
          acknowledged: plan.unknownEffects.slice(1).map(({ name }) => name),
        }),
      ).rejects.toMatchObject({ statusCode: 400 });
      expect(rig.writesTo('/shop/')).toEqual([]);

      const restricted = rig.backend.as('shop-only');
      const theirs = await restricted.plan('shop', 'decommission');
      expect(theirs.unknownEffects.map(({ name }) => name)).toEqual([
        '3 dependents of others',
      ]);

      const operation = await rig.until(
        await rig.confirm(plan),
        ({ trial }) => trial,
      );
      expect(operation.trial.broken).toEqual([]);
      const told = await rig.untilTold(
        'group:default/team-b',
        /shop, which you depend on, is being switched off/,
      );
      expect(told.description).toMatch(/SHOP_URL/);
      expect(told.description).not.toMatch(/mobile|reports/);

      await lab.apply(caller({ 'exit-code': 1 }));
      const { trial } = await rig.until(
        operation,
        one => one.trial?.broken.length,
      );
      expect(trial).toMatchObject({
        broken: ['component:default/checkout'],
        hiddenBroken: 0,
      });
      const seen = await restricted.read(operation.id);
      expect(seen.trial).toMatchObject({ broken: [], hiddenBroken: 1 });
      expect(JSON.stringify([theirs, seen])).not.toMatch(
        /checkout|caller`|mobile|reports/,
      );
      await rig.untilTold('user:default/owner', /may have broken a dependent/);
      await restore(operation);
      await rig.untilTold(
        'group:default/team-d',
        /was not decommissioned after all/,
      );
    },
  );
});

describe('a part of a component', () => {
  it.concurrent(
    'goes and is finalized, while the rest is not touched and stays healthy',
    async () => {
      const [staging, prod] = ['split-staging', 'split-live'];
      rig.entities.push(component('split', { [ID]: 'split' }));
      for (const name of [staging, prod]) {
        lab.git.write(
          name,
          appOnClaim(name).map(object => withMetadata(object, { labels: {} })),
        );
        await lab.apply([
          ownedNamespace(name),
          ...[project(name), application(name)].map(object =>
            withMetadata(object, ownMetadata('split', name, 'argocd')),
          ),
        ]);
        await untilHealthy(lab, name);
      }
      const volume = await rig.putFile(staging);
      await expect(
        rig.plan('split', 'decommission', { environment: 'stage' }),
      ).rejects.toMatchObject({
        cause: {
          message:
            'There is no environment `stage`. There are `staging`, `prod`.',
        },
      });
      const namespacesIn = async options =>
        new Set(
          (await rig.plan('split', 'decommission', options)).removes.map(
            ({ namespace }) => namespace,
          ),
        );
      expect(await namespacesIn({ environment: 'prod' })).toEqual(
        new Set([prod]),
      );
      expect(await namespacesIn({ namespaces: [staging] })).toEqual(
        new Set([staging]),
      );

      const operation = await rig.run('split', 'decommission', {
        environment: 'staging',
      });
      expect(operation.part).toEqual({ environment: 'staging' });
      await rig.backend.healthOnce(
        'split',
        ({ health, clusters }) =>
          health === 'healthy' && !clusters[0].namespaces,
      );
      await rig.run('split', 'finalize');

      expect([
        await lab.get({ ...kinds.namespace, name: staging }),
        await lab.get(inArgo(kinds.application, staging)),
      ]).toEqual([undefined, undefined]);
      expect([await rig.dataOn(volume), rig.writesTo(prod)]).toEqual([
        kept,
        [],
      ]);
      expect(await rig.backend.health('split')).toMatchObject({
        health: 'healthy',
        findings: [],
      });
    },
  );
});

describe('a deleted component', () => {
  it.concurrent(
    'says so, with totals that agree, and its return is a finding that its initiator hears of',
    async () => {
      const name = 'departed';
      await rig.addComponent(name);
      await deployWithArgo(lab, name, [
        ...appOnClaim(name),
        teardown(name, { 'needs-node-label': 'may-tear-down' }),
      ]);
      const volume = await rig.putFile(name);
      await rig.backend.healthOnce(name, ({ health }) => health === 'healthy');

      const started = await rig.start(name, 'decommission');
      await rig.until(started, ({ steps }) =>
        steps.some(({ attempts }) => attempts?.[0]?.retryAt),
      );
      await waitFor(
        'the Job to go',
        async () =>
          (await lab.list({ ...kinds.job, namespace: name })).length === 0,
      );
      const failing = await rig.backend.healthOnce(
        name,
        ({ health, clusters }) =>
          health === 'deleting' && clusters[0].jobs.length === 0,
      );
      expect(failing.clusters[0].deletion.counts.gone).toBe(0);
      for (const { metadata } of await lab.list(kinds.node))
        await lab.patch(
          { ...kinds.node, name: metadata.name },
          { metadata: { labels: { 'may-tear-down': 'yes' } } },
        );

      const { id, outcome, endedAt, removes } = await rig.endsAs(
        'succeeded',
        started,
      );
      const deleted = {
        phase: 'deleted',
        deletedBy: 'user:default/owner',
        deletedAt: endedAt,
        counts: { total: removes.length, gone: removes.length },
        data: [
          { ref: { name: volume }, origin: `${name}/data`, state: 'retained' },
        ],
      };
      expect(outcome).toContain(`All ${removes.length} objects have gone`);
      const deletionOnce = async holds =>
        (
          await rig.backend.healthOnce(name, ({ clusters }) =>
            holds(clusters[0].deletion),
          )
        ).clusters[0].deletion;
      expect(await deletionOnce(({ deletedBy }) => deletedBy)).toMatchObject(
        deleted,
      );
      await rig.run(name, 'finalize');
      expect(
        await deletionOnce(({ finalizedAt }) => finalizedAt),
      ).toMatchObject(deleted);

      await lab.apply([ownedNamespace(name), deployment(name, 'web')]);
      const back = await rig.backend.healthOnce(
        name,
        ({ findings }) => findings.length > 0,
      );
      expect(back).toMatchObject({
        findings: [{ code: 'deletion.came-back', severity: 'warning' }],
        clusters: [{ deletion: { phase: 'active', undone: [id] } }],
      });
      await rig.untilTold(
        'user:default/owner',
        /departed is back after you deleted it/,
      );
      await annotate(lab, webIn(name), {
        'reconciliation-health/redeployed': id.slice(0, 8),
      });
      await rig.backend.healthOnce(name, ({ health }) => health === 'healthy');
    },
  );
});

it('waits out a trial across a restart, with next to no requests', async () => {
  const [long, short] = ['patient', 'restarted'];
  for (const name of [long, short]) {
    await rig.addComponent(name);
    await lab.apply(appOnClaim(name));
    await untilReady(name);
  }
  const waiting = await onTrial(long, 7 * DAY);
  const ending = await onTrial(short, 8);
  await rig.backend.stop();
  const reads = [];
  rig.before('GET', `/${long}`, ({ path }) => void reads.push(path));
  await rig.startBackend(settings);

  await rig.endsAs('succeeded', ending);
  expect(reads).toEqual([`/apis/apps/v1/namespaces/${long}/deployments/web`]);
  expect((await rig.owner.read(waiting.id)).trial.endsAt).toBe(
    waiting.trial.endsAt,
  );
  expect((await restore(waiting)).outcome).toContain('Healthy again');
});
