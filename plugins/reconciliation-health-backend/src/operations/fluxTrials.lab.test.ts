// These tests rely on nothing that only the stand-in does, so that they also run against the real Flux.
import {
  deployerIn,
  deployment,
  fluxRoot,
  helmRelease,
  job,
  kinds,
  podScript,
  waitFor,
  waitForCondition,
} from 'reconciliation-health-lab';
import { ID } from '../__testUtils__/fixtures';
import {
  annotate,
  claim,
  finishedJob,
  mounting,
  targetOf,
} from '../__testUtils__/labObjects';
import { ActingLab, codesOf, kept, ORDERS } from './__testUtils__/ActingLab';
import { volumeOf } from './__testUtils__/applications';
import {
  appOnClaim,
  asHook,
  claimIn,
  failedInstall,
  limitServices,
  releaseIn,
  releaseOf,
  rolledBackUpgrade,
  service,
  sourcesIn,
  untilStalled,
} from './__testUtils__/releases';
import { underKustomization } from './__testUtils__/sharedParents';

jest.setTimeout(600_000);

const rig = new ActingLab();
let lab;

beforeAll(async () => {
  await rig.startCluster({ without: ['argo', 'metrics'] });
  lab = rig.lab;
  // The scan knows only the components that are there when it starts.
  for (const name of ['healthy', 'dead-end', 'dead-end-alone'])
    await rig.addComponent(name);
  await rig.startBackend({ scan: true });
});
afterAll(() => rig.stop());

const rootOf = name => ({ ...kinds.kustomization, namespace: name, name });
const planFor = (name, action) =>
  rig.owner.plan(name, action, targetOf(releaseIn(name)));
const succeed = async plan => rig.endsAs('succeeded', rig.confirm(await plan));
const untilReady = ref => waitForCondition(lab, ref, 'Ready');
const asDeployer = { serviceAccountName: 'deployer' };
const withMetadata = (object, metadata) => ({
  ...object,
  metadata: { ...object.metadata, ...metadata },
});

/** Only a real uninstall makes this. */
const farewell = asHook(
  { ...kinds.configMap, metadata: { name: 'farewell' } },
  'pre-delete',
);
const farewellIn = namespace =>
  lab.get({ ...kinds.configMap, namespace, name: 'farewell' });

async function deployRoot(name, manifests, spec = {}) {
  lab.git.write(name, manifests);
  await lab.apply(fluxRoot(name, spec));
  await untilReady(rootOf(name));
}

/** What is left of an app, Helm's records included. */
async function leftIn(namespace) {
  const { helmRelease: release, kustomization, pod, secret } = kinds;
  const lists = await Promise.all(
    [release, kustomization, kinds.deployment, pod, kinds.claim, secret].map(
      kind => lab.list({ ...kind, namespace }),
    ),
  );
  return lists.flat().map(({ kind, metadata }) => `${kind}/${metadata.name}`);
}

/** Which of the account and its binding are there. */
async function deployerLeftIn(namespace) {
  const found = await Promise.all(
    deployerIn(namespace).map(({ apiVersion, kind, metadata }) =>
      lab.get({ apiVersion, kind, ...metadata }),
    ),
  );
  return found.filter(Boolean).map(({ kind }) => kind);
}

async function expectFinalized(name, volumes) {
  await succeed(rig.owner.plan(name, 'finalize'));
  expect(await lab.get({ ...kinds.namespace, name })).toBeUndefined();
  for (const volume of volumes) expect(await rig.dataOn(volume)).toEqual(kept);
}

it.concurrent('healthy apps, also during an upgrade', async () => {
  const name = 'healthy';
  const gate = { ...kinds.job, namespace: name, name: 'gate' };
  const manifest = job(name, 'gate');
  // The upgrade lasts until the test lets this hook run.
  const hook = asHook(
    { ...manifest, spec: { ...manifest.spec, suspend: true } },
    'pre-upgrade',
  );
  const release = image =>
    releaseOf(name, [
      claim(name, 'data'),
      deployment(name, 'web', {
        ...mounting('data'),
        container: { ...mounting('data').container, image },
      }),
      hook,
    ]);
  const alarms = [];
  const untilHealth = wanted =>
    waitFor(`the health to be ${wanted}`, async () => {
      const { health, findings } = await rig.backend.health(name);
      alarms.push(...findings.filter(({ severity }) => severity !== 'info'));
      return health === wanted;
    });

  await deployRoot(name, [release('registry.example.com/web:1')]);
  await untilReady(releaseIn(name));
  await untilHealth('healthy');

  lab.git.write(name, [release('registry.example.com/web:2')]);
  await waitFor('the upgrade to begin', () => lab.get(gate));
  await untilHealth('progressing');
  await lab.patch(gate, { spec: { suspend: false } });
  await waitForCondition(lab, releaseIn(name), 'Ready', 'UpgradeSucceeded');
  await untilHealth('healthy');
  expect(alarms).toEqual([]);
});

describe('the dead-end release: diagnose, retry, uninstall', () => {
  it.concurrent.each([
    ['with a parent', 'dead-end'],
    ['without a parent', 'dead-end-alone'],
  ])('%s', async (how, name) => {
    const ref = releaseIn(name);
    const deploy = async spec => {
      const release = releaseOf(name, [...appOnClaim(name), service], spec);
      if (how === 'with a parent') await deployRoot(name, [release]);
      else await lab.apply([...sourcesIn(name), release]);
    };
    const untilDeadEnd = () =>
      waitForCondition(lab, ref, 'Stalled', 'MissingRollbackTarget');
    await limitServices(lab, name, 0);
    await deploy({});
    await untilStalled(lab, name);
    await deploy({ upgrade: { remediation: { retries: 3 } } });
    await untilDeadEnd();
    const volume = await rig.putFile(name);

    const isDeadEnd = ({ code }) =>
      code === 'helm-release.missing-rollback-target';
    const { findings } = await rig.backend.healthOnce(name, health =>
      health.findings.some(isDeadEnd),
    );
    expect(
      findings.find(isDeadEnd).actions.map(({ action }) => action),
    ).toEqual(expect.arrayContaining(['retry-release', 'uninstall-release']));

    const retry = rig.confirm(await planFor(name, 'retry-release'));
    expect((await rig.endsAs('failed', retry)).outcome).toMatch(/failed again/);

    await untilDeadEnd();
    await limitServices(lab, name, 1);
    const before = await rig.liveUidOf(ref);
    await succeed(planFor(name, 'uninstall-release'));
    await untilReady(ref);
    expect(await rig.liveUidOf(ref)).not.toBe(before);
    expect(await volumeOf(lab, name)).toBe(volume);
    expect(await rig.dataOn(volume)).toEqual(kept);
  });
});

describe('decommission and finalize:', () => {
  it.concurrent('a Kustomization root', async () => {
    const name = 'rooted';
    // Its finished Job stays behind, and carries the entity's label.
    const notice = asHook(job(name, 'notice'), 'post-delete');
    await rig.addComponent(name);
    await deployRoot(name, [
      claim(name, 'plain'),
      releaseOf(name, [...appOnClaim(name), notice]),
    ]);
    await untilReady(releaseIn(name));
    const volumes = [await rig.putFile(name), await rig.putFile(name, 'plain')];

    await succeed(rig.owner.plan(name, 'decommission'));
    expect(await leftIn(name)).toEqual([
      expect.stringMatching(/^Pod\/notice-/),
    ]);
    await expectFinalized(name, volumes);
  });

  it.concurrent('a release under a shared parent', async () => {
    const name = 'shared';
    await rig.addComponent(name);
    const removeFromGit = await underKustomization(lab, name, [
      sourcesIn(name)[1],
      releaseOf(name, appOnClaim(name)),
    ]);
    await untilReady(releaseIn(name));
    const volume = await rig.putFile(name);

    const operation = await rig.untilWaitingForGit(
      rig.start(name, 'decommission'),
    );
    await removeFromGit();
    await rig.endsAs('succeeded', operation);
    expect(await leftIn(name)).toEqual([]);
    await expectFinalized(name, [volume]);
    expect(rig.writesTo(`/${name}-parent/`)).toEqual([]);
  });
});

it.concurrent(
  'retry after a rollback, where the new chart drops a claim',
  async () => {
    const name = 'dropped';
    await rig.addComponent(name);
    await rolledBackUpgrade(lab, name);
    const volume = await rig.putFile(name);
    const policies = rig.policiesAt('PATCH', `/${name}/helmreleases/`, [
      volume,
    ]);

    const open = await planFor(name, 'retry-release');
    await rig.endsAs('succeeded', rig.confirm(open));
    await rig.untilGone(claimIn(name));
    expect(await rig.dataOn(volume)).toEqual(kept);
    expect([...new Set(policies)]).toEqual(['Retain']);
    expect(open.warnings).toContainEqual(
      expect.objectContaining({
        code: 'may-prune',
        message: expect.stringMatching(/`[^`]*\bdata`/),
      }),
    );
  },
);

describe('retry with `strategy: uninstall`', () => {
  it.concurrent.each([
    ['and retries left', 'twice', 1],
    ['and none for the install', 'once', 0],
  ])('%s brings the app back on its old volume', async (_, name, retries) => {
    // Every first install fails, then the forced upgrade, then every reinstall but the last.
    const check = job(name, 'check', {
      annotations: podScript({ 'fail-attempts': 2 + 2 * retries }),
    });
    await rig.addComponent(name);
    await lab.apply([
      ...sourcesIn(name),
      releaseOf(
        name,
        [...appOnClaim(name), asHook(check, 'post-install,post-upgrade')],
        {
          install: { remediation: { retries } },
          upgrade: { remediation: { retries: 1, strategy: 'uninstall' } },
        },
      ),
    ]);
    await untilStalled(lab, name);
    const volume = await rig.putFile(name);
    const oldClaim = await rig.liveUidOf(claimIn(name));

    await succeed(planFor(name, 'retry-release'));
    expect(await rig.liveUidOf(claimIn(name))).not.toBe(oldClaim);
    expect(await volumeOf(lab, name)).toBe(volume);
    await finishedJob(lab, name, 'reader', {
      ...mounting('data'),
      script: { 'read-file': '/data/orders.txt' },
    });
    const [{ metadata }] = await lab.list({
      ...kinds.pod,
      namespace: name,
      labelSelector: 'app=reader',
    });
    expect(await lab.logs(metadata)).toContain(ORDERS);
  });
});

it.concurrent('a release that was never installed', async () => {
  const name = 'unborn';
  await rig.addComponent(name);
  await lab.apply([
    ...sourcesIn(name),
    helmRelease(releaseIn(name), 'no-such-chart', {}),
  ]);
  await waitFor('Flux to miss the chart', async () =>
    (
      await lab.get(releaseIn(name))
    ).status.conditions.some(({ reason }) => reason === 'SourceNotReady'),
  );
  await rig.endsAs('succeeded', rig.start(name, 'decommission'));
  expect(await lab.get(releaseIn(name))).toBeUndefined();
});

describe("the release's ServiceAccount", () => {
  const app = name =>
    releaseOf(name, [...appOnClaim(name), farewell], asDeployer);

  it.concurrent('is in the same Kustomization', async () => {
    const name = 'own-account';
    await rig.addComponent(name);
    await deployRoot(name, [...deployerIn(name), app(name)]);
    await untilReady(releaseIn(name));
    const volume = await rig.putFile(name);
    // As a commit would, this gives the Kustomization its chance to bring the release back.
    rig.before('DELETE', `/${name}/kustomizations/`, async () => {
      const token = 'while the release is away';
      await annotate(lab, rootOf(name), {
        'reconcile.fluxcd.io/requestedAt': token,
      });
      await waitFor(
        'a pass',
        async () =>
          (await lab.get(rootOf(name))).status.lastHandledReconcileAt === token,
      );
    });

    await succeed(rig.owner.plan(name, 'decommission'));
    expect(await farewellIn(name)).toBeDefined();
    expect([await leftIn(name), await deployerLeftIn(name)]).toEqual([[], []]);
    await expectFinalized(name, [volume]);
  });

  /** Decommissions the release, and takes it out of Git together with the account. */
  async function removeWithAccount(name, manifests) {
    const removeFromGit = await underKustomization(lab, name, manifests);
    await untilReady(releaseIn(name));
    const volume = await rig.putFile(name);
    const open = await rig.owner.plan(name, 'decommission');
    const operation = await rig.untilWaitingForGit(rig.confirm(open));
    await removeFromGit();
    await rig.endsAs('succeeded', operation);
    expect([await leftIn(name), await deployerLeftIn(name)]).toEqual([[], []]);
    expect(await rig.dataOn(volume)).toEqual(kept);
    return open;
  }

  it.concurrent(
    "leaves Git in the same commit, and is the parent's",
    async () => {
      const name = 'lent-account';
      await rig.addComponent(name);
      const { warnings } = await removeWithAccount(name, [
        sourcesIn(name)[1],
        ...deployerIn(name),
        app(name),
      ]);
      expect(warnings).toContainEqual(
        expect.objectContaining({
          code: 'keep-in-git',
          message: expect.stringMatching(
            /^Keep .*`deployer`.* until release `web` has gone/,
          ),
        }),
      );
      expect(rig.writesTo(`/${name}/serviceaccounts`)).toEqual([]);
    },
  );

  it.concurrent(
    "leaves Git in the same commit, and is the component's",
    async () => {
      const name = 'kept-account';
      const [account, binding] = deployerIn(name).map(one =>
        withMetadata(one, { labels: { [ID]: name } }),
      );
      await rig.addComponent(name);
      await lab.apply(binding);
      await removeWithAccount(name, [sourcesIn(name)[1], account, app(name)]);
      expect(await farewellIn(name)).toBeDefined();
    },
  );

  it.concurrent(
    'leaves Git in the same commit as the Kustomization that runs as it too',
    async () => {
      const name = 'tenant';
      await rig.addComponent(name);
      lab.git.write(name, [deployment(name, 'worker'), app(name)]);
      const { warnings } = await removeWithAccount(name, [
        ...deployerIn(name),
        ...fluxRoot(name, asDeployer),
      ]);
      expect(codesOf(warnings)).toContain('keep-in-git');
    },
  );
});

it.concurrent(
  'a Kustomization that runs as an account it manages',
  async () => {
    const name = 'self-made';
    const worker = deployment(name, 'worker');
    await rig.addComponent(name);
    await lab.apply(deployerIn(name));
    await deployRoot(name, [...deployerIn(name), worker], asDeployer);

    const { blockers } = await rig.owner.plan(name, 'decommission');
    expect(codesOf(blockers)).toEqual(['removes-own-rights']);
    expect(blockers[0].message).toMatch(/ServiceAccount `deployer`/);
    expect(blockers[0].message).toMatch(/RoleBinding `deployer`/);

    // What the blocker advises.
    const annotations = { 'kustomize.toolkit.fluxcd.io/prune': 'disabled' };
    lab.git.write(name, [
      ...deployerIn(name).map(one => withMetadata(one, { annotations })),
      worker,
    ]);
    await succeed(
      waitFor('the plan to be unblocked', async () => {
        const open = await rig.owner.plan(name, 'decommission');
        return open.blockers.length === 0 && open;
      }),
    );
    expect(await leftIn(name)).toEqual([]);
  },
);
