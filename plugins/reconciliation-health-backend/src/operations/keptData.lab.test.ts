import { load } from 'js-yaml';
import {
  deployment,
  helmRelease,
  kinds,
  PlainRelease,
  podScript,
  waitFor,
} from 'reconciliation-health-lab';
import { component, ID } from '../__testUtils__/fixtures';
import {
  claim,
  mounting,
  ownedNamespace,
  OWNERS,
  targetOf,
} from '../__testUtils__/labObjects';
import { codesOf, kept, ORDERS, PATIENCE_MS } from './__testUtils__/ActingLab';
import { ToldLab } from './__testUtils__/ToldLab';
import { volumeOf } from './__testUtils__/applications';
import {
  claimIn,
  limitServices,
  releaseIn,
  sourcesIn,
  untilStalled,
} from './__testUtils__/releases';

jest.setTimeout(600_000);

const rig = new ToldLab();
let lab;

beforeAll(async () => {
  await rig.startCluster({ without: ['metrics', 'platform', 'argo'] });
  lab = rig.lab;
  await rig.startBackend({
    notifications: { remindOfDataAfter: { seconds: 8 } },
  });
});
afterAll(() => rig.stop());

const secretIn = (namespace, name = 'db-password') => ({
  ...kinds.secret,
  namespace,
  name,
});
const passwordIn = async (namespace, name?) =>
  (await lab.get(secretIn(namespace, name)))?.data.password;
const planOn = (volume, action, options?, session = rig.owner) =>
  session.ask({
    action,
    target: { kind: 'PersistentVolume', name: volume },
    options,
  });
const reattach = async (volume, options?) =>
  rig.endsAs(
    'succeeded',
    rig.confirm(await planOn(volume, 'reattach-data', options)),
  );
const rowOf = async volume =>
  (await rig.owner.retained({ limit: 100 })).items.find(
    ({ ref }) => ref.name === volume,
  );
const untilListed = (volume, holds = _row => true) =>
  waitFor(
    `${volume} to be listed with ${holds}`,
    async () => {
      const row = await rowOf(volume);
      return row && holds(row) && row;
    },
    PATIENCE_MS,
  );
const copiesWith = async volume =>
  rig.db('kept_secrets').where({ data_uid: volume.uid });

function untilLogged(namespace, text) {
  return waitFor(
    `a pod in ${namespace} to log ${text}`,
    async () => {
      const [pod] = await lab.list({ ...kinds.pod, namespace });
      return (await lab.logs({ namespace, name: pod.metadata.name })).includes(
        text,
      );
    },
    PATIENCE_MS,
  );
}

/** Its pod logs the orders, once its password has opened the volume. */
function install(namespace, id, values = {}) {
  return new PlainRelease(lab, namespace, 'db').install('database', {
    labels: { [ID]: id },
    podAnnotations: podScript({ 'read-file': '/data/orders.txt' }),
    ...values,
  });
}

/** A database with orders, which has been decommissioned. */
async function retiredDatabase(name, values = {}) {
  await rig.addComponent(name);
  await install(name, name, values);
  const volume = await rig.putFile(name, 'db-data');
  await untilLogged(name, ORDERS);
  const password = await passwordIn(name);
  const operation = await rig.run(name, 'decommission');

  return { volume, password, operation };
}

/** A release whose install had failed, after `uninstall-release`. `name` is also how its chart makes the password. */
async function reinstalled(name, state = 'succeeded', spec = {}) {
  await rig.addComponent(name);
  await limitServices(lab, name, 0);
  const values = {
    labels: { [ID]: name },
    service: true,
    password: name,
    podAnnotations: podScript({ 'read-file': '/data/orders.txt' }),
  };
  await lab.apply([
    ...sourcesIn(name),
    helmRelease({ namespace: name, name: 'web' }, 'database', {
      values,
      ...spec,
    }),
  ]);
  await untilStalled(lab, name);
  const volume = await rig.putFile(name, 'web-data');
  const password = await passwordIn(name, 'web-password');
  // So that the data is locked with this password.
  await untilLogged(name, ORDERS);
  await limitServices(lab, name, 1);
  const { warnings } = await rig.endsAs(
    state,
    rig.start(name, 'uninstall-release', targetOf(releaseIn(name))),
  );
  return { volume, password, warnings };
}

/** Volumes that have been retained from plain claims of these names. */
async function retiredVolumes(name, ...claims) {
  await rig.addComponent(name);
  await lab.apply(
    claims.map(one => claim(name, one, { accessModes: ['ReadWriteMany'] })),
  );
  const volumes = await Promise.all(claims.map(one => rig.putFile(name, one)));
  await rig.run(name, 'decommission');
  return volumes;
}

describe('the Secrets of retained data', () => {
  it.concurrent(
    'open it again in a new namespace, are in no answer or log, and go with a purge',
    async () => {
      const { volume, password, operation } = await retiredDatabase('ledger');
      expect(await passwordIn('ledger')).toBeUndefined();
      await rig.run('ledger', 'finalize');
      expect(
        await lab.get({ ...kinds.namespace, name: 'ledger' }),
      ).toBeUndefined();
      const row = await untilListed(volume);
      expect(row).toMatchObject({
        secrets: ['db-password'],
        accessModes: ['ReadWriteMany'],
        size: '2Gi',
      });

      await lab.apply(ownedNamespace('ledger-2'));
      const reattached = await reattach(volume, { namespace: 'ledger-2' });
      expect(reattached).toMatchObject({
        origin: 'ledger/db-data',
        outcome: expect.stringContaining('is bound to'),
      });
      expect(await lab.get(claimIn('ledger-2', 'db-data'))).toMatchObject({
        spec: { volumeName: volume },
        status: { phase: 'Bound' },
      });
      await install('ledger-2', 'ledger');
      await untilLogged('ledger-2', ORDERS);
      expect(await passwordIn('ledger-2')).toBe(password);

      // It was wanted back.
      const health = await rig.backend.healthOnce(
        'ledger',
        one => one.health === 'healthy',
      );
      expect(health.findings).toEqual([]);
      const stored = await Promise.all(
        ['operations', 'plans', 'kept_secrets', 'outbox', 'retained_data'].map(
          table => rig.db(table),
        ),
      );
      const said = JSON.stringify([
        operation,
        reattached,
        row,
        stored,
        rig.backend.logs,
        rig.backend.audits,
      ]);
      for (const form of [password, atob(password)])
        expect(said).not.toContain(form);

      await new PlainRelease(lab, 'ledger-2', 'db').run({ verb: 'uninstall' });
      const again = await untilListed(volume);
      expect(again.origin).toEqual({ namespace: 'ledger-2', name: 'db-data' });
      expect(await copiesWith(row.ref)).toHaveLength(1);
      await rig.endsAs(
        'succeeded',
        rig.confirm(await planOn(volume, 'purge-data')),
      );
      expect(await rig.dataOn(volume)).toEqual({});
      expect(await copiesWith(row.ref)).toEqual([]);
    },
  );

  it.concurrent(
    'can be had back after a deployment has taken the volume with a new password',
    async () => {
      const { volume, password } = await retiredDatabase('hasty', {
        password: 'hook',
      });
      await install('hasty', 'hasty', { password: 'hook' });
      await untilLogged('hasty', 'password authentication failed');
      const generated = await passwordIn('hasty');
      await untilListed(volume, ({ isInUse }) => isInUse);
      expect(codesOf((await planOn(volume, 'purge-data')).blockers)).toContain(
        'in-use',
      );
      await expect(
        planOn(volume, 'reattach-data', {}, rig.backend.as('outsider')),
      ).rejects.toMatchObject({ statusCode: 403 });

      const { outcome } = await reattach(volume);
      expect(outcome).toContain(
        'The kept ones are in `Secret/hasty/db-password-retained`',
      );
      expect([
        await passwordIn('hasty'),
        await passwordIn('hasty', 'db-password-retained'),
      ]).toEqual([generated, password]);
      expect(await rowOf(volume)).toBeUndefined();
    },
  );

  it.concurrent.each(['reused', 'hook'])(
    'outlast uninstall-release, in a chart whose password is %s',
    async name => {
      const { volume, password } = await reinstalled(name);
      await untilLogged(name, ORDERS);
      expect([
        await volumeOf(lab, name, 'web-data'),
        await passwordIn(name, 'web-password'),
      ]).toEqual([volume, password]);
    },
  );

  it.concurrent(
    'are not lost where the new install overwrites them, nor by a later decommission',
    async () => {
      const { volume, password, warnings } = await reinstalled(
        'fresh',
        'failed',
        { timeout: '15s' },
      );
      expect(warnings[0].message).toContain(
        'they are in `Secret/fresh/web-password-retained`',
      );
      expect(await passwordIn('fresh', 'web-password-retained')).toBe(password);
      await rig.run('fresh', 'decommission');
      const copies = await copiesWith((await untilListed(volume)).ref);
      expect(copies.filter(({ name }) => name === 'web-password')).toHaveLength(
        2,
      );
    },
  );
});

it.concurrent(
  'keeps a Secret as it was last, with data that was retained earlier, and no copy after a cancel',
  async () => {
    const [volume] = await retiredVolumes('rotated', 'data');
    const { ref } = await untilListed(volume);
    const secret = value => ({
      ...kinds.secret,
      metadata: {
        namespace: 'rotated',
        name: 'key',
        labels: { [ID]: 'rotated' },
      },
      data: { password: btoa(value) },
    });
    await lab.apply([secret('first'), deployment('rotated', 'web')]);
    const onTrial = async trialSeconds =>
      rig.until(
        await rig.confirm(
          await rig.plan('rotated', 'decommission', { trialSeconds }),
        ),
        ({ trial }) => trial,
      );

    const undone = await onTrial(600);
    expect(await copiesWith(ref)).toHaveLength(1);
    await rig.owner.cancel(undone);
    await rig.endsAs('cancelled', undone);
    expect(await copiesWith(ref)).toEqual([]);

    const operation = await onTrial(5);
    await lab.apply(secret('second'));
    await rig.endsAs('succeeded', operation);
    await reattach(volume);
    expect(await passwordIn('rotated', 'key')).toBe(btoa('second'));
  },
);

describe('reattach-data', () => {
  it.concurrent(
    'blocks a name that is reserved, that a claim has, or that a stranger would mount',
    async () => {
      const [first] = await retiredVolumes('crowded', 'first', 'second');
      const stranger = deployment('crowded', 'snoop', mounting('mounted'));
      stranger.metadata = {
        namespace: 'crowded',
        name: 'snoop',
        annotations: { [OWNERS]: 'group:default/team-b' },
      };
      await lab.apply([
        claim('crowded', 'pending', { storageClassName: 'none' }),
        stranger,
      ]);

      const blockersFor = async name =>
        codesOf((await planOn(first, 'reattach-data', { name })).blockers);
      expect(
        await Promise.all(
          ['second', 'pending', 'mounted', 'free'].map(blockersFor),
        ),
      ).toEqual([['name-reserved'], ['in-use'], ['in-use'], []]);
    },
  );

  it.concurrent(
    'does not succeed where a plain claim gets an empty volume, and the row says so',
    async () => {
      const [volume] = await retiredVolumes('plain', 'data');
      const plan = await planOn(volume, 'reattach-data', {
        waitForClaim: true,
      });
      const waiting = await rig.until(
        await rig.confirm(plan),
        ({ steps }) => steps.at(-1).detail,
      );
      expect(waiting).toMatchObject({
        state: 'running',
        claimManifest: plan.claimManifest,
      });

      await lab.apply(claim('plain', 'data'));
      expect((await rig.endsAs('failed', waiting)).outcome).toContain(
        'got the other volume',
      );
      const other = await volumeOf(lab, 'plain');
      await untilListed(volume, ({ passedOverFor }) => passedOverFor === other);

      await lab.delete(claimIn('plain'));
      await rig.untilGone(claimIn('plain'));
      const again = await rig.confirm(
        await planOn(volume, 'reattach-data', { waitForClaim: true }),
      );
      await rig.until(again, ({ steps }) => steps.at(-1).detail);
      await lab.apply(load(plan.claimManifest));
      await rig.endsAs('succeeded', again);
      expect([await volumeOf(lab, 'plain'), await rig.dataOn(volume)]).toEqual([
        volume,
        kept,
      ]);
    },
  );
});

it.concurrent(
  'reminds the owners of data that is kept for long, and purges nothing',
  async () => {
    await lab.apply(
      ownedNamespace('forgotten', 'group:default/team-a,group:default/archive'),
    );
    rig.entities.push(component('forgotten', { [ID]: 'forgotten' }));
    await lab.apply(claim('forgotten', 'data'));
    const volume = await rig.putFile('forgotten');
    await rig.run('forgotten', 'decommission');

    const { description, link } = await rig.untilTold(
      'group:default/archive',
      /^Retained data is still kept/,
    );
    expect(description).toMatch(
      /itself\. forgotten\/data in cluster lab \(1Gi, since [\d-]+\)\.$/,
    );
    expect([link, await rig.dataOn(volume)]).toEqual(['/retained-data', kept]);
  },
);
