import {
  fluxRoot,
  kinds,
  waitFor,
  waitForCondition,
} from 'reconciliation-health-lab';
import { component, ID } from '../__testUtils__/fixtures';
import {
  annotate,
  finishedJob,
  heldClaim,
  ownedNamespace,
  OWNERS,
  targetOf,
} from '../__testUtils__/labObjects';
import {
  codesOf,
  isWaitingForGit,
  kept,
  PATIENCE_MS,
} from './__testUtils__/ActingLab';
import {
  application,
  inArgo,
  project,
  teardown,
  untilHealthy,
  workloads,
} from './__testUtils__/applications';
import { HubAndSpoke } from './__testUtils__/HubAndSpoke';
import {
  appOnClaim,
  limitServices,
  releaseIn,
  releaseOf,
  service,
  sourcesIn,
  untilStalled,
} from './__testUtils__/releases';

jest.setTimeout(600_000);

const rig = new HubAndSpoke();
const { hub, spoke } = rig;
const sides = ['hub', 'spoke'];
const WHOLE = ['web', 'data', 'nightly'];
const automated = { prune: true, selfHeal: true };

/** Acts on both clusters, and on a third that never answers. */
let backend;
let owner;
/** Each acts on the one cluster. `scanning` only reads the other, and `alone` has never heard of it. */
const scanning = {};
const alone = {};

beforeAll(async () => {
  await rig.start();
  backend = await rig.startBackend({
    acts: [...sides, 'silent'],
    scans: sides,
  });
  owner = backend.as('owner');
  for (const side of sides) {
    const acts = [side];
    scanning[side] = await rig.startBackend({
      acts,
      scans: sides,
      namespaces: ['default'],
    });
    alone[side] = await rig.startBackend({ acts });
  }
});
afterAll(() => rig.stop());

const planIn = (cluster, name, action = 'decommission', user = owner) =>
  user.plan(name, action, undefined, cluster);

async function start(planned, user = owner) {
  const plan = await planned;
  expect(plan.blockers).toEqual([]);
  return user.confirm(plan, {
    acknowledged: plan.unknownEffects.map(({ name }) => name),
  });
}

async function succeed(started, user = owner) {
  const operation = await user.end(await started);
  expect(`${operation.state}: ${operation.outcome}`).toMatch(/^succeeded/);
  return operation;
}

const run = (...request) => succeed(start(planIn(...request)));
const namespaceIn = ({ lab }, name) => lab.get({ ...kinds.namespace, name });
const syncOf = async name =>
  (await rig.applicationOf(name)).spec.syncPolicy?.automated;
const refusalOf = request =>
  request.then(
    () => 'It was accepted.',
    error => error.cause?.message ?? error.message,
  );
const reasonsOf = ({ blockers }) =>
  blockers.map(({ message }) => message).join(' ');

/** `METHOD resource` of each write about a component, without repeats. */
const writesIn = (side, name) => [
  ...new Set(
    side
      .writesTo(`/${name}`)
      .filter(({ path }) => path.split('/').includes(name))
      .map(
        ({ method, path }) =>
          `${method} ${path.split('/').at(method === 'POST' ? -1 : -2)}`,
      ),
  ),
];

/** Holds back the backend's patches in the spoke's namespace, until `release` gives the recorder its verdict. */
function holdAtSpoke(name) {
  const hold = { isReached: false };
  let isReleased = false;
  const verdict = new Promise(resolve => (hold.release = resolve)).finally(
    () => (isReleased = true),
  );
  spoke.before('PATCH', `/namespaces/${name}/`, () => {
    hold.isReached = true;
    return isReleased ? undefined : verdict;
  });
  hold.reached = () =>
    waitFor('the first write to the spoke', () => hold.isReached, PATIENCE_MS);
  return hold;
}

/** Flux objects on the hub, in a namespace whose name the spoke has too. */
async function prepareFlux(name) {
  rig.entities.push(component(name, { [ID]: name }));
  await spoke.lab.apply(ownedNamespace(name));
  await hub.lab.apply([
    ownedNamespace(name),
    spoke.lab.kubeconfigSecret({ namespace: name, name: 'spoke-kubeconfig' }),
  ]);
  return { kubeConfig: { secretRef: { name: 'spoke-kubeconfig' } } };
}

describe('an Application that deploys to a spoke', () => {
  it.concurrent(
    'is decommissioned and finalized from the hub, and its file survives',
    async () => {
      const namesakes = [...workloads('shop'), teardown('shop')];
      for (const { metadata } of namesakes) metadata.labels = {};
      await hub.lab.apply([ownedNamespace('shop'), ...namesakes]);
      const volume = await rig.deploy('shop', {
        cluster: { server: spoke.lab.url },
        manifests: [...workloads('shop'), teardown('shop', { log: 'Bye.' })],
      });

      const plan = await planIn('hub', 'shop');
      expect(plan.otherClusters).toEqual(['spoke']);
      const operation = await succeed(start(plan));
      expect(await rig.leftOf('shop')).toEqual([]);
      expect(await spoke.dataOn(volume)).toEqual(kept);
      expect((await spoke.specOf(volume)).claimRef).toMatchObject({
        namespace: 'shop',
        name: 'data',
      });
      expect(await syncOf('shop')).toBeUndefined();
      expect(operation.saved).toMatchObject([
        {
          ref: { kind: 'Job', cluster: 'spoke' },
          logs: [{ tail: expect.stringContaining('Bye.') }],
        },
      ]);
      expect(operation.steps[0].clusters).toEqual(['hub']);
      expect(operation.steps.at(-1).clusters).toEqual(['spoke']);
      for (const { state, ref } of operation.members)
        expect([state, ref.cluster]).toEqual(['gone', 'spoke']);
      for (const [side, namespace] of [
        [hub, 'argocd'],
        [spoke, 'shop'],
      ]) {
        const name = `reconciliation-health-${operation.id}-end`;
        expect(
          await side.lab.get({ ...kinds.event, namespace, name }),
        ).toMatchObject({ reason: 'OperationSucceeded' });
      }
      expect(backend.audits).toContainEqual(
        expect.objectContaining({
          eventId: 'operation-end',
          operationId: operation.id,
          cluster: 'hub',
          otherClusters: ['spoke'],
        }),
      );
      const { items } = await waitFor('the retained data', async () => {
        const list = await owner.retained({
          entityRef: 'component:default/shop',
        });
        return list.items.length > 0 && list;
      });
      expect(items).toMatchObject([
        { cluster: 'spoke', ref: { name: volume } },
      ]);
      await backend.healthOnce('shop', ({ clusters }) =>
        clusters.every(
          ({ objectCount, deletion }) =>
            objectCount === 0 || deletion.phase === 'deleted',
        ),
      );

      await run('hub', 'shop', 'finalize');
      expect(await rig.applicationOf('shop')).toBeUndefined();
      expect(await namespaceIn(spoke, 'shop')).toBeUndefined();
      expect(await spoke.dataOn(volume)).toEqual(kept);
      expect(writesIn(hub, 'shop')).toEqual([
        'PATCH applications',
        'DELETE applications',
        'DELETE appprojects',
      ]);
    },
  );

  it.concurrent(
    'is decommissioned from the spoke, and finalized from the hub',
    async () => {
      const name = 'from-spoke';
      await hub.lab.apply(ownedNamespace(name));
      const volume = await rig.deploy(name);
      const early = await planIn('hub', name, 'finalize');
      expect(codesOf(early.blockers)).toEqual(['not-deleted']);

      await run('spoke', name);
      expect(await rig.leftOf(name)).toEqual([]);
      expect(await run('hub', name, 'finalize')).toMatchObject({
        cluster: 'hub',
        otherClusters: ['spoke'],
      });
      expect(await rig.applicationOf(name)).toBeUndefined();
      expect(await hub.lab.get(inArgo(kinds.appProject, name))).toBeUndefined();
      expect(await namespaceIn(spoke, name)).toBeUndefined();
      expect((await namespaceIn(hub, name)).status.phase).toBe('Active');
      expect(await spoke.dataOn(volume)).toEqual(kept);
    },
  );

  it.concurrent(
    'is finished by the next backend, when one is killed between the two clusters’ steps',
    async () => {
      const volume = await rig.deploy('killed');
      const victim = await rig.startBackend({ acts: sides });
      const { db } = victim;
      const leases = () => db('leases').whereLike('resource', 'operation:%');
      const hold = holdAtSpoke('killed');
      const user = victim.as('owner');
      const started = await start(
        planIn('hub', 'killed', 'decommission', user),
        user,
      );
      await hold.reached();

      // Fenced off first, it can save nothing on its way out, as after a crash.
      await leases().update({
        holder: 'killed',
        expires_at: Number.MAX_SAFE_INTEGER,
      });
      hold.release('drop');
      await victim.stop();
      const paused = hub.writesTo('/applications/killed').length;
      expect(await syncOf('killed')).toBeUndefined();
      expect(writesIn(spoke, 'killed')).toEqual([]);

      await leases().update({ expires_at: 0 });
      const next = await rig.startBackend({ acts: sides, db });
      await succeed(started, next.as('owner'));
      expect(await rig.leftOf('killed')).toEqual([]);
      expect(await spoke.dataOn(volume)).toEqual(kept);
      expect(hub.writesTo('/applications/killed')).toHaveLength(paused);
    },
  );

  it.concurrent.each(sides)(
    'asked for on the %s, locks both clusters, is read only with both consents, and is restored by cancelling',
    async side => {
      const name = `cancelled-${side}`;
      const other = sides.find(one => one !== side);
      await rig.deploy(name);
      const job = await finishedJob(spoke.lab, name, 'report', {
        metadata: { labels: { [ID]: name } },
      });
      // The colleague keeps the consent of the cluster where it is asked for.
      const [lab, ref] =
        other === 'hub'
          ? [hub.lab, inArgo(kinds.application, name)]
          : [spoke.lab, { ...kinds.namespace, name }];
      await annotate(lab, ref, { [OWNERS]: 'user:default/owner' });
      const hold = holdAtSpoke(name);
      const started = await start(planIn(side, name));
      await hold.reached();
      expect(await syncOf(name)).toBeUndefined();

      for (const rival of [
        planIn(other, name),
        owner.plan(name, 'purge-job', targetOf(job), 'spoke'),
      ])
        expect(await refusalOf(start(rival))).toMatch('Another operation');
      const colleague = backend.as('colleague');
      expect(await refusalOf(colleague.read(started.id))).toMatch(
        'did not name',
      );
      expect(await refusalOf(colleague.cancel(started))).toMatch(
        'did not name',
      );

      await owner.cancel(started);
      hold.release();
      expect((await owner.end(started)).state).toBe('cancelled');
      expect(await syncOf(name)).toEqual(automated);
      expect(await rig.leftOf(name)).toEqual(WHOLE);
      const nightly = { ...kinds.cronJob, namespace: name, name: 'nightly' };
      expect((await spoke.lab.get(nightly)).spec.suspend).toBe(false);
    },
  );

  it.concurrent('needs the consent of each cluster', async () => {
    await rig.deploy('unowned');
    for (const [{ lab }, ref] of [
      [hub, inArgo(kinds.application, 'unowned')],
      [spoke, { ...kinds.namespace, name: 'unowned' }],
    ]) {
      await annotate(lab, ref, { [OWNERS]: 'group:default/team-b' });
      for (const side of sides)
        expect(await refusalOf(planIn(side, 'unowned'))).toMatch(
          'not listed as owners',
        );
      await annotate(lab, ref, { [OWNERS]: 'group:default/team-a' });
    }
    for (const side of sides)
      expect((await planIn(side, 'unowned')).blockers).toEqual([]);
  });

  it.concurrent.each([
    ['hub', 'spoke'],
    ['spoke', 'hub'],
  ])(
    'is blocked on the %s while the %s may not be acted on, and says what to add',
    async (side, other) => {
      const name = `only-${side}`;
      await rig.deploy(name, {
        annotations: { [ID]: name, 'backstage.io/kubernetes-cluster': side },
      });
      const planWith = one => planIn(side, name, undefined, one.as('owner'));

      expect(reasonsOf(await planWith(backend))).toMatch(
        new RegExp(`\`${other}\`.*\`reconciliation-health/clusters\``),
      );
      const uncredited = await planWith(scanning[side]);
      expect(codesOf(uncredited.blockers)).toEqual(['remote-members']);
      expect(reasonsOf(uncredited)).toMatch(
        new RegExp(`\`${other}\`.*\`reconciliationHealth.actions.clusters\``),
      );
      expect(codesOf((await planWith(alone[side])).blockers)).toContain(
        'remote-members',
      );
    },
  );

  it.concurrent(
    'waits on the spoke until the hub’s ApplicationSet has dropped it',
    async () => {
      const name = 'generated';
      const set = inArgo(kinds.applicationSet, name);
      const { metadata, spec } = application(name, {
        destination: { name: '{{cluster}}', namespace: name },
      });
      const listing = elements => ({ generators: [{ list: { elements } }] });
      rig.entities.push(component(name, { [ID]: name }));
      await spoke.lab.apply(ownedNamespace(name));
      hub.lab.git.write(name, workloads(name));
      await hub.lab.apply([
        project(name),
        {
          ...kinds.applicationSet,
          metadata: { namespace: 'argocd', name },
          spec: {
            ...listing([{ cluster: 'spoke' }]),
            template: { metadata, spec },
          },
        },
      ]);
      await untilHealthy(hub.lab, name);
      const volume = await spoke.putFile(name);

      const started = await start(planIn('spoke', name));
      const waiting = await owner.until(
        started,
        one => isWaitingForGit(one) || one.state !== 'running',
      );
      expect(waiting.outcome).toBeUndefined();
      expect(await spoke.dataOn(volume)).toEqual(kept);
      await hub.lab.patch(set, { spec: listing([]) });
      await succeed(started);
      expect(await rig.leftOf(name)).toEqual([]);
      expect(await spoke.dataOn(volume)).toEqual(kept);
    },
  );

  it.concurrent(
    'lends its Jobs to an entity that names only the Application',
    async () => {
      const name = 'named';
      const job = { ...kinds.job, namespace: name, name: 'nightly-by-hand' };
      await rig.deploy(name, { annotations: { 'argocd/app-name': name } });
      const { metadata } = await spoke.lab.get({
        ...kinds.cronJob,
        namespace: name,
        name: 'nightly',
      });
      await finishedJob(spoke.lab, name, job.name, {
        metadata: {
          ownerReferences: [
            { ...kinds.cronJob, name: 'nightly', uid: metadata.uid },
          ],
        },
      });
      const before = await spoke.liveUidOf(job);

      // As a finding on the hub offers it.
      const target = { ...targetOf(job), cluster: 'spoke' };
      expect(
        await succeed(start(owner.plan(name, 'rerun-job', target, 'hub'))),
      ).toMatchObject({ cluster: 'spoke' });
      expect([before, undefined]).not.toContain(await spoke.liveUidOf(job));
    },
  );

  it.concurrent('lets a held claim on the spoke be released', async () => {
    await rig.deploy('held');
    const { ref, volume } = await heldClaim(spoke.lab, 'held', 'models');
    await succeed(
      start(owner.plan('held', 'release-claim', targetOf(ref), 'spoke')),
    );
    expect(await spoke.lab.get(ref)).toBeUndefined();
    expect(await spoke.policyOf(volume.name)).toBe('Retain');
    expect(writesIn(hub, 'held')).toEqual([]);
  });
});

describe('a Flux object with `kubeConfig`', () => {
  const roots = {
    Kustomization(name, remote) {
      const [repository, , root] = fluxRoot(name, remote);
      hub.lab.git.write(name, workloads(name));
      return [repository, root];
    },
    HelmRelease: (name, remote) => [
      // Were they the entity's, they would need a decommission on the hub.
      ...sourcesIn(name).map(one => ({
        ...one,
        metadata: { ...one.metadata, labels: {} },
      })),
      releaseOf(name, workloads(name), remote),
    ],
  };

  it.concurrent.each([
    ['Kustomization', 'hub', 'spoke'],
    ['HelmRelease', 'spoke', 'hub'],
  ])(
    'a %s is decommissioned from the %s, and finalized from the %s',
    async (kind, first, second) => {
      const name = kind.toLowerCase();
      const manifests = roots[kind](name, await prepareFlux(name));
      const { apiVersion, metadata } = manifests.at(-1);
      const root = { apiVersion, kind, namespace: name, name: metadata.name };
      await hub.lab.apply(manifests);
      await waitForCondition(hub.lab, root, 'Ready');
      const volume = await spoke.putFile(name);

      await run(first, name);
      expect(await hub.lab.get(root)).toBeUndefined();
      expect(await rig.leftOf(name)).toEqual([]);
      expect(await spoke.dataOn(volume)).toEqual(kept);

      await run(second, name, 'finalize');
      expect(await namespaceIn(spoke, name)).toBeUndefined();
      expect(await spoke.dataOn(volume)).toEqual(kept);
    },
  );

  it.concurrent.each(['retry-release', 'uninstall-release'])(
    '%s keeps the data on the spoke',
    async action => {
      const name = action;
      const remote = await prepareFlux(name);
      await limitServices(spoke.lab, name, 0);
      await hub.lab.apply([
        ...sourcesIn(name),
        releaseOf(name, [...appOnClaim(name), service], remote),
      ]);
      await untilStalled(hub.lab, name);
      await limitServices(spoke.lab, name, 1);
      const volume = await spoke.putFile(name);
      const request = [name, action, targetOf(releaseIn(name)), 'hub'];

      expect(
        reasonsOf(await scanning.hub.as('owner').plan(...request)),
      ).toMatch(/`spoke`.*`reconciliationHealth.actions.clusters`/);
      expect(await succeed(start(owner.plan(...request)))).toMatchObject({
        otherClusters: ['spoke'],
      });
      expect(await spoke.dataOn(volume)).toEqual(kept);
      expect((await spoke.specOf(volume)).claimRef.uid).toBe(
        await spoke.liveUidOf({
          ...kinds.claim,
          namespace: name,
          name: 'data',
        }),
      );
    },
  );
});

/** Gives what a decommission on the spoke comes to: without the hub, with it only scanned, and with it configured. */
async function trial(name) {
  await spoke.lab.apply([
    { ...kinds.namespace, metadata: { name: 'argocd' } },
    project('leftover'),
  ]);
  const volume = await rig.deploy(name);
  const web = await spoke.lab.get({
    ...kinds.deployment,
    namespace: name,
    name: 'web',
  });
  const backOffEnd = await rig.makeBackOff(name);
  const [unseen, unactionable] = await Promise.all(
    [alone, scanning].map(one =>
      planIn('spoke', name, undefined, one.spoke.as('owner')),
    ),
  );
  await run('spoke', name);
  const { operation, status } = await rig.refreshedAfter(name, backOffEnd);
  return {
    trackingId: web.metadata.annotations['argocd.argoproj.io/tracking-id'],
    unseen: [...new Set(codesOf(unseen.blockers)), reasonsOf(unseen)],
    unactionable: reasonsOf(unactionable),
    hub: { operation, sync: status.sync.status },
    left: await rig.leftOf(name),
    data: await spoke.dataOn(volume),
  };
}

const staysDeleted = name => ({
  unseen: ['remote-members', expect.stringMatching(`\`${name}\`.*[Aa]dd`)],
  unactionable: expect.stringMatching(
    /`hub`.*`reconciliationHealth.actions.clusters`/,
  ),
  hub: { sync: 'OutOfSync' },
  left: [],
  data: kept,
});

describe('a credential for actions that leads to the wrong cluster', () => {
  async function startMisled(leads) {
    const misled = await rig.startBackend({
      acts: sides,
      scans: sides,
      namespaces: ['default'],
      ...leads,
    });
    await waitFor(
      'the clusters to be listed',
      async () => (await misled.db('clusters')).length === sides.length,
    );
    return misled;
  }

  it.concurrent(
    'blocks a plan there, and one that reaches it from the hub',
    async () => {
      await hub.lab.apply([
        ownedNamespace('namesake'),
        ...workloads('namesake'),
        ownedNamespace('unseen'),
      ]);
      rig.entities.push(component('namesake', { [ID]: 'namesake' }));
      await rig.deploy('unseen');
      const misled = await startMisled({ actsIn: { spoke: 'hub' } });
      const plan = (cluster, name) =>
        planIn(cluster, name, 'decommission', misled.as('owner'));

      const wrong = {
        code: 'wrong-cluster',
        message: expect.stringContaining('in `spoke` leads'),
      };
      expect(await plan('spoke', 'namesake')).toMatchObject({
        blockers: [wrong],
        steps: [],
      });
      expect((await plan('hub', 'unseen')).blockers[0]).toEqual(wrong);
      expect((await plan('hub', 'namesake')).blockers).toEqual([]);
      await misled.stop();
    },
  );

  it.concurrent('is not assumed where the scan gets no answer', async () => {
    await hub.lab.apply([ownedNamespace('unread'), ...workloads('unread')]);
    rig.entities.push(component('unread', { [ID]: 'unread' }));
    const blind = await startMisled({ scansIn: { hub: 'silent' } });
    expect(
      (await planIn('hub', 'unread', 'decommission', blind.as('owner')))
        .blockers,
    ).toEqual([]);
    await blind.stop();
  });
});

describe('trials', () => {
  it.concurrent(
    'decommission on a spoke that has an AppProject, while the hub backs off',
    async () => {
      expect(await trial('backoff')).toEqual({
        ...staysDeleted('backoff'),
        trackingId: 'backoff:apps/Deployment:backoff/web',
      });
    },
  );

  // The setting is for all Applications, so this one runs last, and alone.
  it('the same, with label tracking', async () => {
    await hub.lab.patch(inArgo(kinds.configMap, 'argocd-cm'), {
      data: { 'application.resourceTrackingMethod': 'label' },
    });
    expect(await trial('labelled')).toEqual(staysDeleted('labelled'));
  });
});
