import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  deployment,
  job,
  kinds,
  PlainRelease,
  podScript,
  waitFor,
} from 'reconciliation-health-lab';
import { component, ID } from '../__testUtils__/fixtures';
import {
  annotate,
  claim,
  mounting,
  ownedNamespace,
  targetOf,
} from '../__testUtils__/labObjects';
import { startActing } from '../__testUtils__/startActing';
import {
  ActingLab,
  codesOf,
  kept,
  PATIENCE_MS,
} from './__testUtils__/ActingLab';
import { volumeOf } from './__testUtils__/applications';

jest.setTimeout(600_000);

const PASSWORD = 'quince-harbour-nineteen';
const names = [
  ...['install', 'upgrade', 'rollback', 'refused', 'raced', 'failed'],
  ...['whole', 'shared', 'repeated'],
];
const rig = new ActingLab();
let lab;

async function startBackend() {
  const { recorder, db } = rig;
  const entities = names.map(name => component(name, { [ID]: name }));
  rig.backend = await startActing({ lab, recorder, db, entities, scan: true });
  rig.owner = rig.backend.as('owner');
}

beforeAll(async () => {
  await rig.startCluster({ without: ['flux', 'argo', 'metrics', 'platform'] });
  lab = rig.lab;
  await lab.apply(
    readFileSync(join(__dirname, '../../../../rbac/read-helm.yaml'), 'utf8'),
  );
  await lab.apply(names.map(name => ownedNamespace(name)));
  await startBackend();
}, 300_000);
afterAll(() => rig.stop());

const withMetadata = (object, metadata) => ({
  ...object,
  metadata: { ...object.metadata, ...metadata },
});
const unlabelled = object => withMetadata(object, { labels: {} });
const asHook = (object, events) =>
  withMetadata(object, { labels: {}, annotations: { 'helm.sh/hook': events } });
const refOf = ({ apiVersion, kind, metadata: { namespace, name } }) => ({
  apiVersion,
  kind,
  namespace,
  name,
});
const webIn = namespace => ({ ...kinds.deployment, namespace, name: 'web' });

/** Only the Deployment carries the entity's label. */
function chart(namespace, script = {}) {
  return [
    deployment(namespace, 'web', {
      ...mounting('data'),
      annotations: podScript(script),
    }),
    unlabelled(claim(namespace, 'data')),
    {
      ...kinds.secret,
      metadata: { namespace, name: 'login' },
      stringData: { password: PASSWORD },
    },
  ];
}

async function installed(name, objects = chart(name)) {
  const release = new PlainRelease(lab, name, 'shop');
  await release.run({ verb: 'install', objects });
  return release;
}

async function killWhileWaiting(release, command) {
  const web = webIn(release.namespace);
  const before = (await lab.get(web))?.metadata.generation ?? 0;
  await release.kill(
    command,
    async () =>
      (await lab.get(web))?.metadata.generation > before &&
      (await lab.get({ ...web, ...kinds.claim, name: 'data' })),
  );
}

const neverReady = name => chart(name, { ready: false });
const interruptions = {
  async install(name) {
    const release = new PlainRelease(lab, name, 'shop');
    await killWhileWaiting(release, {
      verb: 'install',
      objects: neverReady(name),
    });
    return release;
  },
  async upgrade(name) {
    const release = await installed(name);
    await killWhileWaiting(release, {
      verb: 'upgrade',
      objects: neverReady(name),
    });
    return release;
  },
  async rollback(name) {
    const release = await installed(name, neverReady(name));
    await release.run({ verb: 'upgrade', objects: chart(name) });
    await killWhileWaiting(release, { verb: 'rollback' });
    return release;
  },
};

function findingOn(name, holds) {
  return waitFor(
    `a finding on ${name} that satisfies ${holds}`,
    async () => {
      const { findings } = await rig.backend.health(name);
      if (!findings.some(holds)) throw new Error(JSON.stringify(findings));
      return findings.find(holds);
    },
    PATIENCE_MS,
  );
}

/** States a timeout that the killed run has outlived, in place of waiting for half an hour. */
async function untilLocked(name) {
  await annotate(
    lab,
    { ...kinds.namespace, name },
    { 'reconciliation-health/helm-timeout': '500ms' },
  );
  const finding = await findingOn(
    name,
    ({ code }) => code === 'helm-release.plain-pending',
  );
  // A scan knows the run's last sign of life in whole seconds, and a plan reads the fraction from the record.
  await sleep(1000);
  return finding;
}

const planUnlock = (name, target = webIn(name)) =>
  rig.owner.plan(name, 'unlock-release', targetOf(target));
const statusesOf = async release =>
  (await release.history()).map(({ status }) => status);

/** All that the backend has stored, logged or audited. A packed record begins with `H4sI`, here in base64 too. */
async function expectNoRecordIn(...answers) {
  const tables = await Promise.all(
    ['operations', 'plans'].map(table => rig.db(table).select()),
  );
  const { logs, audits } = rig.backend;
  expect(JSON.stringify([answers, tables, logs, audits])).not.toMatch(
    new RegExp(`${PASSWORD}|H4sI|SDRzSU`),
  );
}

describe('a Helm run that was killed', () => {
  it.concurrent.each([
    ['install', []],
    ['upgrade', ['deployed']],
    ['rollback', ['superseded', 'deployed']],
  ])(
    'in its %s is diagnosed and unlocked, and the next upgrade works',
    async (name, earlier) => {
      const release = await interruptions[name](name);
      const revision = earlier.length + 1;
      const upgrade = { verb: 'upgrade', objects: chart(name) };
      const contents = () =>
        Promise.all(
          ['manifest', 'values'].map(part => release.get(part, revision)),
        );
      const before = await contents();
      const volume = await rig.putFile(name);
      await expect(release.run(upgrade)).rejects.toThrow('is in progress');
      for (const early of [
        await planUnlock(name),
        await rig.owner.plan(name, 'decommission'),
      ])
        expect(codesOf(early.blockers)).toEqual(['action-running']);

      const finding = await untilLocked(name);
      expect(finding.summary).toContain(`pending-${name}`);
      const [{ action, target }] = finding.actions;
      const plan = await rig.owner.plan(name, action, targetOf(target));
      const operation = await rig.endsAs('succeeded', rig.confirm(plan));
      expect(await statusesOf(release)).toEqual([...earlier, 'failed']);
      expect(await contents()).toEqual(before);
      expect(before[0]).toContain(PASSWORD);
      await expectNoRecordIn(finding, plan, operation);
      await waitFor('the audit of its end', () =>
        rig.backend.audits.some(
          ({ eventId, operationId }) =>
            eventId === 'operation-end' && operationId === operation.id,
        ),
      );

      await release.run({ ...upgrade, flags: ['--wait'] });
      expect((await statusesOf(release)).slice(revision)).toEqual(['deployed']);
      expect((await rig.dataOn(volume)).file).toBe(kept.file);
      await rig.backend.healthOnce(
        name,
        ({ clusters }) => clusters[0].releases[0]?.state === 'ready',
      );
    },
  );

  it.concurrent(
    'stays locked for a stranger, and where the server refuses, whose words are withheld',
    async () => {
      const name = 'refused';
      const release = await interruptions.upgrade(name);
      await untilLocked(name);
      const record = release.recordRef(2);
      await expect(
        rig.backend
          .as('outsider')
          .plan(name, 'unlock-release', targetOf(record)),
      ).rejects.toMatchObject({ statusCode: 403 });

      rig.before('PATCH', `/${name}/secrets/`, () => 403);
      const operation = await rig.endsAs(
        'failed',
        rig.confirm(await planUnlock(name, record)),
      );
      expect(operation.outcome).toContain('403 Forbidden');
      await expectNoRecordIn(operation);
      expect(await statusesOf(release)).toEqual([
        'deployed',
        'pending-upgrade',
      ]);
    },
  );

  it.concurrent(
    'is not unlocked if its record is written to at the last moment',
    async () => {
      const name = 'raced';
      const release = await interruptions.upgrade(name);
      await untilLocked(name);
      rig.before('PATCH', `/${name}/secrets/`, async () => {
        await annotate(lab, release.recordRef(2), { touched: 'yes' });
      });
      const { outcome } = await rig.endsAs(
        'failed',
        rig.confirm(await planUnlock(name)),
      );
      expect(outcome).toContain('has changed');
      expect((await statusesOf(release))[1]).toBe('pending-upgrade');
    },
  );
});

it.concurrent(
  'gives a failed upgrade one finding, with the cause of its pod, and removes the objects of both revisions',
  async () => {
    const name = 'failed';
    const release = await installed(name);
    const added = { ...kinds.configMap, metadata: { name: 'added' } };
    const [web, data, login] = chart(name, { 'exit-code': 3 });
    const hook = asHook(job(name, 'migrate'), 'pre-upgrade');
    await expect(
      release.run({
        verb: 'upgrade',
        objects: [
          { ...web, spec: { ...web.spec, minReadySeconds: 300 } },
          ...[data, login, added],
        ],
        flags: ['--wait', '--timeout=3s'],
      }),
    ).rejects.toThrow(/not ready|deadline exceeded/);

    const finding = await findingOn(name, ({ chain }) =>
      chain.some(({ kind }) => kind === 'Pod'),
    );
    expect(finding).toMatchObject({
      code: 'helm-release.plain-failed',
      summary: expect.stringMatching(/\b3\b.* Revision 2 .* Revision 1 /),
      actions: [{ action: 'rollback' }],
    });
    expect((await rig.backend.health(name)).findings).toHaveLength(1);
    expect(codesOf((await planUnlock(name)).blockers)).toEqual([
      'not-applicable',
    ]);

    // This one fails in its hook, so it lists neither the Secret nor the ConfigMap that live on.
    hook.spec.template.metadata.annotations = podScript({ 'exit-code': 1 });
    await expect(
      release.run({ verb: 'upgrade', objects: [web, data, hook] }),
    ).rejects.toThrow('pre-upgrade hooks failed');
    await rig.endsAs('succeeded', rig.start(name, 'decommission'));
    for (const object of [login, added, hook])
      expect(await lab.get({ ...refOf(object), namespace: name })).toBe(
        undefined,
      );
    expect(await release.isListed()).toBe(false);
  },
);

describe('a decommission', () => {
  it.concurrent(
    'removes the whole release, its records last, and the file is there after a new install',
    async () => {
      const name = 'whole';
      const cache = unlabelled(deployment(name, 'cache'));
      const role = {
        apiVersion: 'rbac.authorization.k8s.io/v1',
        kind: 'ClusterRole',
        metadata: { name: 'whole' },
      };
      const archive = withMetadata(claim(name, 'archive'), {
        annotations: { 'helm.sh/resource-policy': 'keep' },
      });
      const farewell = asHook(job(name, 'farewell'), 'pre-delete');
      const objects = [...chart(name), cache, role, archive, farewell];
      const release = await installed(name, objects);
      await release.run({ verb: 'upgrade', objects });
      const volume = await rig.putFile(name);
      await volumeOf(lab, name, 'archive');
      const archiveUid = await rig.liveUidOf(refOf(archive));
      const policies = rig.policiesAt('DELETE', `/${name}/`, [volume]);

      const plan = await rig.owner.plan(name, 'decommission');
      expect(plan.unknownEffects).toMatchObject([
        { name: 'Job/farewell', message: expect.stringContaining('not run') },
      ]);
      const operation = await rig.endsAs('succeeded', rig.confirm(plan));
      expect([...new Set(policies)]).toEqual(['Retain']);
      expect(
        rig
          .writesTo(`/${name}`)
          .slice(-2)
          .map(({ method, path }) => `${method} ${path.split('/').at(-1)}`),
      ).toEqual([1, 2].map(at => `DELETE ${release.recordRef(at).name}`));
      for (const object of objects.filter(one => one !== archive))
        expect(await lab.get(refOf(object))).toBeUndefined();
      expect(await rig.liveUidOf(refOf(archive))).toBe(archiveUid);
      expect(await release.isListed()).toBe(false);
      await expectNoRecordIn(plan, operation);

      // The kept claim is no leftover, and keeps its namespace.
      const final = await rig.owner.plan(name, 'finalize');
      expect(final).toMatchObject({ blockers: [], removes: [] });

      await release.run({ verb: 'install', objects, flags: ['--wait'] });
      expect(await volumeOf(lab, name)).toBe(volume);
      expect(await rig.dataOn(volume)).toEqual(kept);
    },
  );

  it.concurrent('leaves a release that another component shares', async () => {
    const name = 'shared';
    const theirs = withMetadata(deployment(name, 'billing'), {
      labels: { [ID]: 'billing' },
    });
    const release = await installed(name, [deployment(name, 'web'), theirs]);
    const plan = await rig.owner.plan(name, 'decommission');
    expect(plan.unknownEffects).toMatchObject([{ name: 'helm-release/shop' }]);
    await rig.endsAs('succeeded', rig.confirm(plan));
    expect(await lab.get(webIn(name))).toBeUndefined();
    expect(await rig.liveUidOf(refOf(theirs))).toBeDefined();
    expect(await statusesOf(release)).toEqual(['deployed']);
  });

  it.concurrent(
    'is not done while a record is left, removes that when asked again, and can then be finalized',
    async () => {
      const name = 'repeated';
      const release = await installed(name);
      const volume = await rig.putFile(name);
      let isRefused = true;
      rig.before('DELETE', `/${name}/secrets/sh.helm`, () =>
        isRefused ? 403 : undefined,
      );
      await rig.endsAs('failed', rig.start(name, 'decommission'));
      expect(await release.isListed()).toBe(true);
      expect(
        codesOf((await rig.owner.plan(name, 'finalize')).blockers),
      ).toContain('not-deleted');

      isRefused = false;
      await rig.endsAs('succeeded', rig.start(name, 'decommission'));
      expect(await release.isListed()).toBe(false);
      await rig.endsAs('succeeded', rig.start(name, 'finalize'));
      expect(await lab.get({ ...kinds.namespace, name })).toBeUndefined();
      expect(await rig.dataOn(volume)).toEqual(kept);
    },
  );
});
