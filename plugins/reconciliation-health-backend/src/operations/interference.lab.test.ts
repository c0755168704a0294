import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { deployment, kinds, waitFor } from 'reconciliation-health-lab';
import { ID } from '../__testUtils__/fixtures';
import {
  annotate,
  claim,
  finishedJob,
  heldClaim,
  mounting,
  ownedNamespace,
  PROTECT,
  targetOf,
} from '../__testUtils__/labObjects';
import {
  ActingLab,
  codesOf,
  isWaitingForGit,
  kept,
  PATIENCE_MS,
} from './__testUtils__/ActingLab';
import {
  application,
  deployWithArgo,
  inArgo,
  ownMetadata,
  pausesOf,
  teardown,
  unpaused,
  volumeOf,
  workloads,
} from './__testUtils__/applications';
import {
  underApplication,
  underKustomization,
} from './__testUtils__/sharedParents';

jest.setTimeout(600_000);

/** Far below the 15 minutes for which errors are put up with, and enough for a busy machine. */
const PROMPTLY_MS = 90_000;
const SYNC_OPTIONS = 'argocd.argoproj.io/sync-options';
const database = { apiVersion: 'example.com/v1', kind: 'Database' };

const rig = new ActingLab();
let lab;

beforeAll(async () => {
  await rig.startCluster({ without: ['metrics'] });
  lab = rig.lab;
  await lab.apply({
    ...kinds.crd,
    metadata: { name: 'databases.example.com' },
    spec: {
      group: 'example.com',
      scope: 'Namespaced',
      names: { kind: 'Database', plural: 'databases' },
      versions: [
        {
          name: 'v1',
          served: true,
          storage: true,
          schema: { openAPIV3Schema: { type: 'object' } },
        },
      ],
    },
  });
  await rig.startBackend();
});
afterAll(() => rig.stop());

const claimIn = (namespace, name = 'data') => ({
  ...kinds.claim,
  namespace,
  name,
});
const webIn = namespace => ({ ...kinds.deployment, namespace, name: 'web' });
const volumeTarget = name => ({ kind: 'PersistentVolume', name });

async function argoApp(name, more = []) {
  await rig.addComponent(name);
  await deployWithArgo(lab, name, [...workloads(name), ...more]);
}

/** The claim `data`, which is being deleted and is held by a finished pod. Gives its volume, which has a file. */
async function heldData(name) {
  await rig.addComponent(name);
  await heldClaim(lab, name, 'data');
  return rig.putFile(name);
}

const releaseClaim = name =>
  rig.start(name, 'release-claim', targetOf(claimIn(name)));

async function retainedVolume(name) {
  const volume = await heldData(name);
  await rig.endsAs('succeeded', releaseClaim(name));
  await untilPhase(volume, 'Available');
  return volume;
}

function untilPhase(name, phase, kind = kinds.volume) {
  return waitFor(
    `${name} to be ${phase}`,
    async () => (await lab.get({ ...kind, name })).status.phase === phase,
    PATIENCE_MS,
  );
}

/** Whoever calls the result, and however often, `act` runs once and all wait for it. */
function once(act) {
  let result;
  return async () => {
    await (result ??= act());
  };
}

describe('cancelling', () => {
  it.concurrent(
    'ends a rerun whose old Job stays Terminating, and says what is left to do',
    async () => {
      const name = 'lingering';
      await rig.addComponent(name);
      const ref = await finishedJob(lab, name, 'report', {
        metadata: { finalizers: ['example.com/hold'] },
      });
      const operation = await rig.start(name, 'rerun-job', targetOf(ref));
      await rig.until(operation, ({ steps }) =>
        steps.some(({ verb, state }) => verb === 'wait' && state === 'running'),
      );

      await rig.owner.cancel(operation);
      const { findings } = await rig.endsAs(
        'cancelled',
        operation,
        PROMPTLY_MS,
      );
      const unfinished = findings.find(
        ({ code }) => code === 'operation.unfinished',
      );
      expect(unfinished).toMatchObject({ advice: expect.stringMatching(/\w/) });
      expect(JSON.stringify(unfinished)).toContain(ref.name);
      expect((await lab.get(ref)).metadata.finalizers).toContain(
        'example.com/hold',
      );
    },
  );

  it.concurrent(
    'undoes a pause that timed out, and took effect after the cancellation',
    async () => {
      const name = 'tardy';
      await argoApp(name);
      let isSent = false;
      rig.before('PATCH', `/${name}/cronjobs/nightly`, ({ body }) => {
        if (body.at(-1).value !== true) return undefined;
        isSent = true;
        return 504;
      });
      const operation = await rig.start(name, 'decommission');
      await waitFor('the pause', () => isSent, PATIENCE_MS);
      await rig.owner.cancel(operation);
      await rig.until(operation, ({ steps }) =>
        steps.some(({ detail }) => detail === 'Cancelled.'),
      );
      await sleep(5000);
      await lab.patch(
        { ...kinds.cronJob, namespace: name, name: 'nightly' },
        { spec: { suspend: true } },
      );

      await rig.endsAs('cancelled', operation);
      expect(await pausesOf(lab, name)).toEqual(unpaused);
    },
  );

  it.concurrent('puts Retain back after the patch of a purge', async () => {
    const name = 'reprieved';
    const volume = await retainedVolume(name);
    const provisioner = 'asleep.example.com';
    await lab.apply({ ...kinds.storageClass, metadata: { name }, provisioner });
    await annotate(
      lab,
      { ...kinds.volume, name: volume },
      { 'pv.kubernetes.io/provisioned-by': provisioner },
    );
    const operation = await rig.confirm(
      await rig.owner.ask({
        action: 'purge-data',
        target: volumeTarget(volume),
      }),
    );
    await waitFor(
      'the patch',
      async () => (await rig.policyOf(volume)) === 'Delete',
      PATIENCE_MS,
    );

    await rig.owner.cancel(operation);
    await rig.endsAs('cancelled', operation);
    expect(await rig.dataOn(volume)).toEqual(kept);
  });
});

describe('while a decommission waits for Git', () => {
  async function waiting(name) {
    await rig.addComponent(name);
    const removeFromGit = await underApplication(lab, name);
    await volumeOf(lab, name);
    const operation = await rig.untilWaitingForGit(
      rig.start(name, 'decommission'),
    );
    expect(await pausesOf(lab, name)).toEqual({
      mark: expect.any(String),
      suspend: true,
    });
    return { operation, removeFromGit };
  }

  async function failureOf(name, operation) {
    const { outcome } = await rig.endsAs('failed', operation);
    return {
      outcome,
      claim: await rig.liveUidOf(claimIn(name)),
      web: await rig.liveUidOf(webIn(name)),
      pauses: await pausesOf(lab, name),
    };
  }

  const calledOff = reason => ({
    outcome: expect.stringMatching(reason),
    claim: expect.any(String),
    web: expect.any(String),
    pauses: unpaused,
  });

  it.concurrent('a member that gets Delete=false stays', async () => {
    const name = 'opted-out';
    const { operation, removeFromGit } = await waiting(name);
    await annotate(lab, claimIn(name), { [SYNC_OPTIONS]: 'Delete=false' });
    removeFromGit();
    expect(await failureOf(name, operation)).toEqual(
      calledOff(/`[^`]*\bdata`/),
    );
  });

  it.concurrent.each([
    ['borrowed', 'before the change in Git', false],
    ['borrowed-late', 'just as the change in Git comes', true],
  ])(
    '%s: a claim that a neighbour mounts %s stays, and is taken out of the cascade',
    async (name, _, isMerged) => {
      const { operation, removeFromGit } = await waiting(name);
      const neighbour = deployment(name, 'neighbour', mounting('data'));
      neighbour.metadata.labels = { [ID]: 'neighbour' };
      await lab.apply(neighbour);
      if (isMerged) removeFromGit();

      expect(await failureOf(name, operation)).toEqual(
        calledOff(/`[^`]*\bdata`/),
      );
      expect(
        (await lab.get(claimIn(name))).metadata.annotations[SYNC_OPTIONS],
      ).toContain('Delete=false');
    },
  );

  it.concurrent('protecting the root calls it off', async () => {
    const name = 'shielded';
    const { operation, removeFromGit } = await waiting(name);
    await annotate(lab, inArgo(kinds.application, name), { [PROTECT]: 'true' });
    removeFromGit();
    expect(await failureOf(name, operation)).toEqual(calledOff(/protect/));
  });

  it.concurrent(
    'a member that is deleted by hand is not taken to be out of Git',
    async () => {
      const name = 'by-hand';
      await rig.addComponent(name);
      const removeFromGit = await underKustomization(lab, name, [
        deployment(name, 'web'),
      ]);
      const operation = await rig.untilWaitingForGit(
        rig.start(name, 'decommission'),
      );
      await lab.delete(webIn(name));
      // Long enough for several looks at the parent.
      await sleep(12_000);
      const { state, outcome, steps } = await rig.owner.read(operation.id);
      expect([state, outcome, isWaitingForGit({ steps })]).toEqual([
        'running',
        undefined,
        true,
      ]);

      await removeFromGit();
      await rig.endsAs('succeeded', operation);
      expect(await lab.get(webIn(name))).toBeUndefined();
    },
  );
});

describe('finalize', () => {
  /** Gives the volume, which is reserved for the namespace. */
  async function decommissioned(name) {
    await argoApp(name);
    const volume = await rig.putFile(name);
    await rig.endsAs('succeeded', rig.start(name, 'decommission'));
    return volume;
  }

  it.concurrent(
    'leaves a namespace that a new Application has come to target',
    async () => {
      const name = 'let-again';
      await decommissioned(name);
      const { destination } = application(name).spec;
      rig.before(
        'DELETE',
        `/applications/${name}`,
        once(() =>
          lab.apply(application('tenant', { destination, syncPolicy: {} })),
        ),
      );

      const { outcome } = await rig.endsAs(
        'failed',
        rig.start(name, 'finalize'),
      );
      expect(outcome).toContain('tenant');
      expect(await rig.liveUidOf({ ...kinds.namespace, name })).toBeDefined();
    },
  );

  it.concurrent(
    'puts back the reservations that it ended if it fails midway, and says so',
    async () => {
      const name = 'midway';
      const volume = await decommissioned(name);
      let claimRefThen;
      rig.before('DELETE', `/api/v1/namespaces/${name}`, async () => {
        claimRefThen = (await rig.specOf(volume)).claimRef;
        return 403;
      });

      const { outcome } = await rig.endsAs(
        'failed',
        rig.start(name, 'finalize'),
      );
      expect(claimRefThen.uid).toBeDefined();
      expect(outcome).toContain(volume);
      await lab.apply(claim(name, 'data'));
      expect(await volumeOf(lab, name)).toBe(volume);
      expect(await rig.dataOn(volume)).toEqual(kept);
    },
  );
});

describe('a first delete that is refused', () => {
  const refuseDeletesIn = name =>
    rig.before('DELETE', `/namespaces/${name}/`, () => 403);

  it.concurrent('fails a decommission, and restores its pauses', async () => {
    const name = 'refused';
    await argoApp(name);
    await volumeOf(lab, name);
    refuseDeletesIn(name);

    const { outcome } = await rig.endsAs(
      'failed',
      rig.start(name, 'decommission'),
      PROMPTLY_MS,
    );
    expect(outcome).toContain('403');
    expect(await pausesOf(lab, name)).toEqual(unpaused);
  });

  it.concurrent('fails a rerun, and leaves the Job', async () => {
    const name = 'refused-rerun';
    await rig.addComponent(name);
    const ref = await finishedJob(lab, name, 'report');
    const uid = await rig.liveUidOf(ref);
    refuseDeletesIn(name);

    const { outcome } = await rig.endsAs(
      'failed',
      rig.start(name, 'rerun-job', targetOf(ref)),
      PROMPTLY_MS,
    );
    expect(outcome).toContain('403');
    expect(await rig.liveUidOf(ref)).toBe(uid);
  });

  it.concurrent(
    'fails the release of a claim, which keeps its volume',
    async () => {
      const name = 'refused-release';
      const volume = await heldData(name);
      refuseDeletesIn(name);

      const { outcome } = await rig.endsAs(
        'failed',
        releaseClaim(name),
        PROMPTLY_MS,
      );
      expect(outcome).toContain('403');
      expect((await rig.specOf(volume)).claimRef.uid).toBe(
        (await lab.get(claimIn(name))).metadata.uid,
      );
    },
  );
});

describe('an Application whose sync is turned on', () => {
  async function planWithSyncOff(name) {
    const setSync = automated =>
      lab.patch(inArgo(kinds.application, name), {
        spec: { syncPolicy: { automated } },
      });
    await argoApp(name);
    await volumeOf(lab, name);
    await setSync(null);
    return {
      plan: await rig.owner.plan(name, 'decommission'),
      turnOn: () => setSync(unpaused.automated),
    };
  }

  /** Whatever syncs or runs once the decommission has succeeded. */
  async function activeAfter(name, started) {
    await rig.endsAs('succeeded', started);
    const { spec } = await lab.get(inArgo(kinds.application, name));
    return [spec.syncPolicy.automated, await lab.get(webIn(name))].filter(
      Boolean,
    );
  }

  it.concurrent('after planning is paused', async () => {
    const { plan, turnOn } = await planWithSyncOff('woken');
    await turnOn();
    // The backend may ask for the new plan to be confirmed.
    const started = rig.confirm(plan).catch(error => {
      if (error.name !== 'PlanChangedError') throw error;
      return rig.confirm(error.plan);
    });
    expect(await activeAfter('woken', started)).toEqual([]);
  });

  it.concurrent('after confirming is paused', async () => {
    const { plan, turnOn } = await planWithSyncOff('woken-late');
    expect(
      await activeAfter('woken-late', rig.confirmThen(plan, turnOn)),
    ).toEqual([]);
  });
});

describe('freeing a claim', () => {
  it.concurrent.each([
    ['release-claim', { kind: 'PersistentVolumeClaim', name: 'data' }],
    ['purge-job', { kind: 'Job', name: 'data-writer' }],
  ])(
    'with %s fails if it comes back on an empty volume, and names the one with the data',
    async (action, target) => {
      const name = `raced-${action}`;
      const volume = await heldData(name);
      const recreate = once(async () => {
        await lab.apply(claim(name, 'data'));
        await volumeOf(lab, name);
      });
      rig.before('PATCH', volume, async () => {
        if (!(await lab.get(claimIn(name)))) await recreate();
      });

      const { outcome } = await rig.endsAs(
        'failed',
        rig.start(name, action, { ...target, namespace: name }),
      );
      expect(await volumeOf(lab, name)).not.toBe(volume);
      expect(outcome).toContain(volume);
      expect(await rig.dataOn(volume)).toEqual(kept);
    },
  );

  it.concurrent(
    'first retains the other claim of an owner whose deletion it lets go on',
    async () => {
      const name = 'operated';
      const owner = { ...database, namespace: name, name: 'orders' };
      await rig.addComponent(name);
      const [{ metadata }] = await lab.apply({
        ...database,
        metadata: {
          ...ownMetadata(name, owner.name),
          finalizers: ['example.com/operator'],
        },
      });
      const ownerReferences = [
        { ...database, name: owner.name, uid: metadata.uid, controller: true },
      ];
      await lab.apply(claim(name, 'journal'));
      await heldClaim(lab, name, 'data');
      for (const one of ['data', 'journal'])
        await lab.patch(claimIn(name, one), { metadata: { ownerReferences } });
      const journal = await rig.putFile(name, 'journal');
      await lab.delete(owner);
      const policies = rig.policiesAt('DELETE', `/${name}/pods/`, [journal]);

      const operation = await releaseClaim(name);
      // As its operator would, once the first claim has gone.
      await rig.untilGone(claimIn(name));
      await lab.patch(owner, { metadata: { finalizers: null } });
      await rig.untilGone(claimIn(name, 'journal'));
      await rig.endsAs('succeeded', operation);
      expect([...new Set(policies)]).toEqual(['Retain']);
      expect(await rig.dataOn(journal)).toEqual(kept);
    },
  );
});

it.concurrent(
  'a teardown that mounts a protected claim blocks the decommission',
  async () => {
    const name = 'torn';
    const { container, pod } = mounting('ledger');
    const cronJob = teardown(name, {}, container);
    Object.assign(cronJob.spec.jobTemplate.spec.template.spec, pod);
    const ledger = claim(name, 'ledger');
    ledger.metadata.labels = { [ID]: 'accounting' };
    await rig.addComponent(name);
    await lab.apply([ledger, cronJob]);
    await annotate(lab, claimIn(name, 'ledger'), { [PROTECT]: 'true' });
    await volumeOf(lab, name, 'ledger');

    expect((await rig.owner.plan(name, 'decommission')).blockers).toEqual([
      expect.objectContaining({
        code: 'protected',
        message: expect.stringContaining('ledger'),
      }),
    ]);
  },
);

describe('retained data', () => {
  it.concurrent(
    "is not reserved in a namespace that another team's has replaced",
    async () => {
      const volume = await retainedVolume('moving');
      const home = { ...kinds.namespace, name: 'new-home' };
      await lab.apply(ownedNamespace(home.name));
      const plan = await rig.owner.ask({
        action: 'reattach-data',
        target: volumeTarget(volume),
        options: { namespace: home.name },
      });
      const { claimRef } = await rig.specOf(volume);

      await rig.endsAs(
        'failed',
        rig.confirmThen(plan, async () => {
          await lab.delete(home);
          await rig.untilGone(home);
          await lab.apply(ownedNamespace(home.name, 'group:default/team-b'));
        }),
      );
      expect((await rig.specOf(volume)).claimRef).toEqual(claimRef);
    },
  );

  async function expectNoConsent(target) {
    for (const action of ['purge-data', 'reattach-data'])
      await expect(rig.owner.ask({ action, target })).rejects.toMatchObject({
        statusCode: 403,
      });
  }

  it.concurrent(
    'on a volume that another team has used since is no longer ours',
    async () => {
      const volume = await retainedVolume('first-use');
      const theirs = claimIn('second-use');
      const target = volumeTarget(volume);
      expect(
        codesOf(
          (await rig.owner.ask({ action: 'purge-data', target })).blockers,
        ),
      ).toEqual([]);
      await lab.apply(ownedNamespace(theirs.namespace, 'group:default/team-b'));
      await lab.patch(
        { ...kinds.volume, name: volume },
        { spec: { claimRef: { namespace: theirs.namespace } } },
      );
      await lab.apply(claim(theirs.namespace, theirs.name));
      expect(await volumeOf(lab, theirs.namespace)).toBe(volume);
      await expectNoConsent(target);

      await lab.delete(theirs);
      await untilPhase(volume, 'Released');
      await expectNoConsent(target);

      // The usual way to keep a released volume for the next claim of that name.
      await lab.patch(
        { ...kinds.volume, name: volume },
        { spec: { claimRef: { uid: null } } },
      );
      await untilPhase(volume, 'Available');
      await expectNoConsent(target);
    },
  );

  it.concurrent(
    'in a store that another team has used since is no longer ours',
    async () => {
      const name = 'first-box';
      const theirs = { namespace: 'second-box', name: 'files' };
      const storeOf = box =>
        waitFor(
          'the store',
          async () =>
            (await lab.get({ ...kinds.dataBox, ...box })).status.store,
          PATIENCE_MS,
        );
      await rig.addComponent(name);
      await lab.apply([
        ownedNamespace(theirs.namespace, 'group:default/team-b'),
        { ...kinds.dataBox, metadata: ownMetadata(name, 'files'), spec: {} },
      ]);
      const store = await storeOf({ namespace: name, name: 'files' });
      const target = { kind: 'DataStore', name: store };
      await rig.endsAs('succeeded', rig.start(name, 'decommission'));
      expect(
        codesOf(
          (await rig.owner.ask({ action: 'purge-data', target })).blockers,
        ),
      ).toEqual([]);

      await lab.patch(
        { ...kinds.dataStore, name: store },
        { spec: { reservedFor: theirs } },
      );
      await lab.apply({
        ...kinds.dataBox,
        metadata: theirs,
        spec: { retain: true },
      });
      expect(await storeOf(theirs)).toBe(store);
      await expectNoConsent(target);

      await lab.delete({ ...kinds.dataBox, ...theirs });
      await untilPhase(store, 'Unbound', kinds.dataStore);
      await expectNoConsent(target);
      expect(existsSync(lab.storeDirectory(store))).toBe(true);
    },
  );
});

describe('with one recheck for a tier', () => {
  const settingsIn = (namespace, index) => ({
    ...kinds.configMap,
    namespace,
    name: `settings-${index}`,
  });
  const indexes = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

  async function withSettings(name, more = []) {
    await rig.addComponent(name);
    await lab.apply([
      ...indexes.map(index => ({
        ...kinds.configMap,
        metadata: {
          namespace: name,
          name: `settings-${index}`,
          labels: { [ID]: name },
        },
      })),
      ...more,
    ]);
  }

  async function settingsLeftIn(name) {
    const uids = await Promise.all(
      indexes.map(index => rig.liveUidOf(settingsIn(name, index))),
    );
    return indexes.filter(index => uids[index]);
  }

  it.concurrent('the namespace is not read whole for each delete', async () => {
    const name = 'thrifty';
    await withSettings(name);
    let sweeps = 0;
    const sweepsAtDelete = [];
    rig.before('GET', `/${name}/databases`, () => void sweeps++);
    rig.before(
      'DELETE',
      `/${name}/configmaps`,
      () => void sweepsAtDelete.push(sweeps),
    );

    await rig.endsAs('succeeded', rig.start(name, 'decommission'));
    expect(await settingsLeftIn(name)).toEqual([]);
    expect(new Set(sweepsAtDelete).size).toBeLessThan(indexes.length);
    expect(sweeps).toBeGreaterThan(sweepsAtDelete.at(-1));
  });

  it.concurrent.each([
    ['object', name => settingsIn(name, 1)],
    ['namespace', name => ({ ...kinds.namespace, name })],
  ])(
    'the next delete still sees that its %s has been protected',
    async (what, shieldOf) => {
      const name = `late-${what}`;
      await withSettings(name);
      rig.before(
        'DELETE',
        `/${name}/configmaps/settings-0`,
        once(() => annotate(lab, shieldOf(name), { [PROTECT]: 'true' })),
      );

      const { outcome } = await rig.endsAs(
        'failed',
        rig.start(name, 'decommission'),
      );
      expect(outcome).toMatch(/protect/);
      expect(await settingsLeftIn(name)).toEqual(indexes.slice(1));
    },
  );

  it.concurrent(
    'the next delete first retains a claim that has been hung from its object',
    async () => {
      const name = 'adopter';
      await withSettings(name);
      await lab.apply({
        ...claim(name, 'data'),
        metadata: { namespace: name, name: 'data' },
      });
      const volume = await rig.putFile(name);
      const { uid } = (await lab.get(settingsIn(name, 1))).metadata;
      rig.before(
        'DELETE',
        `/${name}/configmaps/settings-0`,
        once(() =>
          lab.patch(claimIn(name), {
            metadata: {
              ownerReferences: [
                { ...kinds.configMap, name: 'settings-1', uid },
              ],
            },
          }),
        ),
      );

      const { outcome } = await rig.endsAs(
        'succeeded',
        rig.start(name, 'decommission'),
      );
      expect(outcome).toContain(volume);
      await rig.untilGone(claimIn(name));
      expect(await rig.dataOn(volume)).toEqual(kept);
    },
  );

  it.concurrent(
    'the first object of a custom kind, which only a whole read shows, stops the removal',
    async () => {
      const name = 'newcomer';
      await withSettings(name, [
        claim(name, 'data'),
        deployment(name, 'web', mounting('data')),
      ]);
      const volume = await rig.putFile(name);
      const { uid } = (await lab.get(webIn(name))).metadata;
      const orders = { ...database, namespace: name, name: 'orders' };

      const started = rig.confirmThen(
        await rig.owner.plan(name, 'decommission'),
        () =>
          lab.apply({
            ...database,
            metadata: {
              namespace: name,
              name: 'orders',
              ownerReferences: [{ ...kinds.deployment, name: 'web', uid }],
            },
          }),
      );
      const { outcome } = await rig.endsAs('failed', started);
      expect(outcome).toContain('orders');
      expect(await rig.liveUidOf(webIn(name))).toBe(uid);
      expect(await rig.liveUidOf(orders)).toBeDefined();
      expect((await rig.dataOn(volume)).file).toBe(kept.file);
    },
  );

  it.concurrent(
    'an object that gets its label in another namespace is found by the proof',
    async () => {
      const name = 'far-flung';
      await withSettings(name);
      await lab.apply(ownedNamespace('far-away'));
      rig.before(
        'DELETE',
        `/${name}/configmaps/settings-9`,
        once(() =>
          lab.apply({
            ...kinds.configMap,
            metadata: {
              namespace: 'far-away',
              name: 'stray',
              labels: { [ID]: name },
            },
          }),
        ),
      );

      const { outcome } = await rig.endsAs(
        'failed',
        rig.start(name, 'decommission'),
      );
      expect(outcome).toContain('stray');
    },
  );
});
