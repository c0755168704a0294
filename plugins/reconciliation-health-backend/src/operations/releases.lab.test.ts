import {
  fluxRoot,
  job,
  kinds,
  waitFor,
  waitForCondition,
} from 'reconciliation-health-lab';
import {
  annotate,
  claim,
  mounting,
  OWNERS,
  PROTECT,
  targetOf,
} from '../__testUtils__/labObjects';
import { ActingLab, codesOf, kept } from './__testUtils__/ActingLab';
import { volumeOf } from './__testUtils__/applications';
import {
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
  await rig.startBackend();
  lab = rig.lab;
});
afterAll(() => rig.stop());

const plan = (name, action) =>
  rig.owner.plan(name, action, targetOf(releaseIn(name)));
const succeed = async (name, action) =>
  rig.endsAs('succeeded', rig.confirm(await plan(name, action)));
const policiesAtRequest = (name, volume) =>
  rig.policiesAt('PATCH', `/${name}/helmreleases/`, [volume]);
const distinct = items => [...new Set(items)];

/** A definition with these versions, each served or not. The first is stored. */
function widgetsOf(group, versions) {
  return {
    ...kinds.crd,
    metadata: { name: `widgets.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind: 'Widget', plural: 'widgets' },
      versions: Object.entries(versions).map(([name, served], index) => ({
        name,
        served,
        storage: index === 0,
        schema: { openAPIV3Schema: { type: 'object' } },
      })),
    },
  };
}

/** A claim that no label ties to the component. */
function looseClaim(namespace, name, metadata = {}) {
  return {
    ...claim(namespace, name),
    metadata: { namespace, name, ...metadata },
  };
}

/** Confirms the plan whatever it says, and tells what came of that for the claim. */
async function insistOn(open, ref) {
  const error = await rig.owner.confirm(open).catch(reason => reason);
  const volume = await volumeOf(lab, ref.namespace, ref.name);
  return {
    blockers: open.blockers,
    status: error.statusCode,
    writes: [...rig.writesTo(`/${ref.namespace}/`), ...rig.writesTo(volume)],
  };
}

const blockedBy = claimName => ({
  blockers: expect.arrayContaining([
    expect.objectContaining({
      code: 'protected',
      message: expect.stringContaining(claimName),
    }),
  ]),
  status: 409,
  writes: [],
});

describe('a retry after a rollback, where the new revision drops the claim,', () => {
  it.concurrent('is blocked if the claim is protected', async () => {
    const name = 'guarded';
    await rig.addComponent(name);
    await rolledBackUpgrade(lab, name);
    await annotate(lab, claimIn(name), { [PROTECT]: 'true' });
    const open = await plan(name, 'retry-release');
    expect(await insistOn(open, claimIn(name))).toEqual(blockedBy('data'));
  });
});

describe('a release with nothing installed', () => {
  async function uninstalledByFlux(name) {
    await rig.addComponent(name);
    await failedInstall(lab, name, [], {
      install: { remediation: { remediateLastFailure: true } },
    });
    expect((await lab.get(releaseIn(name))).status.history).toMatchObject([
      { status: 'uninstalling' },
    ]);
  }

  it.concurrent('is retried after Flux has uninstalled it', async () => {
    const name = 'spent';
    await uninstalledByFlux(name);
    await succeed(name, 'retry-release');
    expect(
      await lab.get({ ...kinds.service, namespace: name, name: 'web' }),
    ).toBeDefined();
  });

  it.concurrent('is decommissioned after Flux has uninstalled it', async () => {
    const name = 'emptied';
    await uninstalledByFlux(name);
    await rig.endsAs('succeeded', rig.start(name, 'decommission'));
    expect(await lab.get(releaseIn(name))).toBeUndefined();
  });
});

it.concurrent(
  "a decommission leaves objects that only carry a copy of a release's labels",
  async () => {
    const name = 'copied';
    const settings = { ...kinds.configMap, namespace: name, name: 'settings' };
    await rig.addComponent(name);
    await rig.addComponent('billing');
    await lab.apply([
      ...sourcesIn(name),
      releaseOf(name, [{ ...kinds.configMap, metadata: { name: 'settings' } }]),
    ]);
    await waitForCondition(lab, releaseIn(name), 'Ready');
    const { labels, annotations } = (await lab.get(settings)).metadata;
    const copies = await lab.apply(
      [name, 'billing'].map(namespace => ({
        ...kinds.configMap,
        metadata: { namespace, name: 'replica', labels, annotations },
      })),
    );

    await rig.endsAs('succeeded', rig.start(name, 'decommission'));
    expect(await lab.get(settings)).toBeUndefined();
    for (const { metadata } of copies)
      expect(await rig.liveUidOf({ ...kinds.configMap, ...metadata })).toBe(
        metadata.uid,
      );
  },
);

it.concurrent(
  'a decommission is blocked once a version in the stored manifest is no longer served',
  async () => {
    const name = 'outdated';
    const group = `${name}.example.com`;
    const widget = {
      apiVersion: `${group}/v1beta1`,
      kind: 'Widget',
      metadata: { name: 'one' },
    };
    const blockers = async () =>
      (await rig.owner.plan(name, 'decommission')).blockers;
    await rig.addComponent(name);
    await lab.apply([
      widgetsOf(group, { v1: true, v1beta1: true }),
      ...sourcesIn(name),
      releaseOf(name, [widget]),
    ]);
    await waitForCondition(lab, releaseIn(name), 'Ready');
    expect(await blockers()).toEqual([]);

    await lab.apply(widgetsOf(group, { v1: true, v1beta1: false }));
    const { message } = await waitFor('the plan to be blocked', async () =>
      (await blockers()).find(({ code }) => code === 'api-not-served'),
    );
    expect(message).toContain(widget.apiVersion);
  },
);

it.concurrent(
  'a release whose shared parent does not prune is deleted once it has left Git',
  async () => {
    const name = 'forgotten';
    const home = `${name}-parent`;
    await rig.addComponent(name);
    const removeFromGit = await underKustomization(lab, name, [
      sourcesIn(name)[1],
      releaseOf(name, [service]),
    ]);
    await lab.patch(
      { ...kinds.kustomization, namespace: home, name: home },
      { spec: { prune: false } },
    );
    await waitForCondition(lab, releaseIn(name), 'Ready');

    const operation = await rig.untilWaitingForGit(
      rig.start(name, 'decommission'),
    );
    await removeFromGit();
    await rig.endsAs('succeeded', operation);
    expect(await lab.list({ ...kinds.service, namespace: name })).toEqual([]);
  },
);

describe('a hook', () => {
  it.concurrent.each(['retry-release', 'uninstall-release'])(
    'that is a CRD does not block %s, and survives it',
    async action => {
      const name = `crd-${action}`;
      const group = `${name}.example.com`;
      const definition = widgetsOf(group, { v1: true });
      await rig.addComponent(name);
      await failedInstall(lab, name, [
        asHook(definition, 'pre-install,pre-upgrade'),
      ]);
      const ref = { ...kinds.crd, ...definition.metadata };
      const { uid } = (await lab.get(ref)).metadata;

      await succeed(name, action);
      expect(await rig.liveUidOf(ref)).toBe(uid);
    },
  );

  it.concurrent(
    'that has run on a claim does not keep it from going',
    async () => {
      const name = 'backed-up';
      await rig.addComponent(name);
      await lab.apply([
        ...sourcesIn(name),
        releaseOf(name, [
          claim(name, 'data'),
          asHook(job(name, 'backup', mounting('data')), 'pre-delete'),
        ]),
      ]);
      await waitForCondition(lab, releaseIn(name), 'Ready');
      const volume = await rig.putFile(name);

      const { saved } = await rig.endsAs(
        'succeeded',
        rig.start(name, 'decommission'),
      );
      expect(saved).toMatchObject([{ ref: { kind: 'Job', name: 'backup' } }]);
      expect(await lab.get(claimIn(name))).toBeUndefined();
      expect(await rig.dataOn(volume)).toEqual(kept);
    },
  );

  /** Helm deletes a hook's object before it makes it again, and the garbage collector then takes the claim. */
  async function ownsAClaim(name, annotations = {}) {
    const anchor = { ...kinds.configMap, metadata: { name: 'anchor' } };
    await rig.addComponent(name);
    await failedInstall(lab, name, [asHook(anchor, 'pre-install,pre-upgrade')]);
    const owner = { ...kinds.configMap, name: 'anchor' };
    const uid = await rig.liveUidOf({ ...owner, namespace: name });
    await lab.apply(
      looseClaim(name, 'data', {
        annotations,
        ownerReferences: [{ ...owner, uid }],
      }),
    );
    return rig.putFile(name);
  }

  it.concurrent('that owns a claim has its volume retained first', async () => {
    const name = 'anchored';
    const volume = await ownsAClaim(name);
    const policies = policiesAtRequest(name, volume);

    await succeed(name, 'retry-release');
    await rig.untilGone(claimIn(name));
    expect(await rig.dataOn(volume)).toEqual(kept);
    expect(distinct(policies)).toEqual(['Retain']);
  });

  it.concurrent('that owns a protected claim blocks a retry', async () => {
    const name = 'anchored-safe';
    await ownsAClaim(name, { [PROTECT]: 'true' });
    const open = await plan(name, 'retry-release');
    expect(await insistOn(open, claimIn(name))).toEqual(blockedBy('data'));
  });

  it.concurrent.each([
    ['pre-upgrade', 'retry-release'],
    ['pre-install', 'uninstall-release'],
    ['pre-delete', 'decommission'],
  ])(
    'for %s that mounts a protected claim blocks %s',
    async (event, action) => {
      const name = `on-${event}`;
      await rig.addComponent(name);
      await lab.apply(
        looseClaim(name, 'ledger', { annotations: { [PROTECT]: 'true' } }),
      );
      await volumeOf(lab, name, 'ledger');
      await failedInstall(lab, name, [
        asHook(job(name, 'migrate', mounting('ledger')), event),
      ]);
      const open = await (action === 'decommission'
        ? rig.owner.plan(name, action)
        : plan(name, action));
      expect(await insistOn(open, claimIn(name, 'ledger'))).toEqual(
        blockedBy('ledger'),
      );
    },
  );
});

describe('an uninstall under a Kustomization', () => {
  const parentOf = name => ({ ...kinds.kustomization, namespace: name, name });

  /** The parent also holds a claim, and another release with one. Gives their volumes. */
  async function withSiblings(name, annotations = {}) {
    await rig.addComponent(name);
    await limitServices(lab, name, 0);
    lab.git.write(name, [
      releaseOf(name, [service]),
      looseClaim(name, 'ledger', { annotations }),
      releaseOf(name, [looseClaim(name, 'archive')], {}, 'sibling'),
    ]);
    await lab.apply(fluxRoot(name));
    await untilStalled(lab, name);
    await waitForCondition(lab, releaseIn(name, 'sibling'), 'Ready');
    // Otherwise the commits of other tests would wake the parent.
    await lab.patch(
      { ...kinds.gitRepository, namespace: name, name: 'platform' },
      { spec: { suspend: true } },
    );
    await limitServices(lab, name, 1);
    return Promise.all(
      ['ledger', 'archive'].map(one => volumeOf(lab, name, one)),
    );
  }

  it.concurrent(
    'asks it to reconcile only once all its volumes are retained',
    async () => {
      const name = 'hurried';
      const policies = rig.policiesAt(
        'PATCH',
        `/${name}/kustomizations/`,
        await withSiblings(name),
      );
      await succeed(name, 'uninstall-release');
      expect(distinct(policies)).toEqual(['Retain']);
    },
  );

  it.concurrent.each([
    ['protected', { [PROTECT]: 'true' }],
    ['foreign', { [OWNERS]: 'group:default/team-b' }],
  ])('does not ask it if it holds a %s claim', async (word, annotations) => {
    const name = `beside-${word}`;
    const [ledger] = await withSiblings(name, annotations);
    const open = await plan(name, 'uninstall-release');
    expect(codesOf(open.warnings)).toContain('parent-not-asked');

    const operation = await rig.confirm(open);
    await rig.untilGone(releaseIn(name));
    await annotate(lab, parentOf(name), {
      'reconcile.fluxcd.io/requestedAt': 'its interval has passed',
    });
    await rig.endsAs('succeeded', operation);
    expect([
      ...rig.writesTo(`/${name}/kustomizations/`),
      ...rig.writesTo(ledger),
    ]).toEqual([]);
  });
});
