import {
  fluxRoot,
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
import {
  ActingLab,
  codesOf,
  kept,
  PATIENCE_MS,
} from './__testUtils__/ActingLab';
import {
  application,
  cronJob,
  inArgo,
  pausesOf,
  project,
  teardown,
  unpaused,
  untilHealthy,
  volumeOf,
  workloads,
} from './__testUtils__/applications';
import {
  appOnClaim,
  claimIn,
  releaseIn,
  releaseOf,
  sourcesIn,
} from './__testUtils__/releases';
import { BAD_IMAGE, untilRunning, web, webIn } from './__testUtils__/rollouts';

jest.setTimeout(600_000);

const rig = new ActingLab();
let lab;

beforeAll(async () => {
  await rig.startCluster({ without: ['metrics', 'platform'] });
  lab = rig.lab;
  await rig.startBackend();
});

afterAll(() => rig.stop());

const PAUSE = 'reconciliation-health/pause';
const rootIn = name => ({ ...kinds.kustomization, namespace: name, name });
const sourceIn = namespace => ({
  ...kinds.gitRepository,
  namespace,
  name: 'platform',
});
const appOf = name => inArgo(kinds.application, name);
const plan = (name, action, ref, options?) =>
  rig.owner.ask({
    entityRef: `component:default/${name}`,
    action,
    target: targetOf(ref),
    options,
  });
const run = async (name, action, ref, options?) =>
  rig.endsAs('succeeded', rig.confirm(await plan(name, action, ref, options)));
const patchesIn = name =>
  rig.writesTo(name).map(({ path }) => path.split('/').at(-2));

async function underFlux(name, manifests, spec = {}) {
  await rig.addComponent(name);
  lab.git.write(name, manifests);
  await lab.apply(fluxRoot(name, spec));
  await waitForCondition(lab, rootIn(name), 'Ready');
}

async function underArgo(name, manifests, spec = {}) {
  await rig.addComponent(name);
  lab.git.write(name, manifests);
  await lab.apply([project(name), application(name, spec)]);
  if (spec.syncPolicy && !spec.syncPolicy.automated)
    await lab.patch(appOf(name), { operation: { sync: {} } });
  await untilHealthy(lab, name);
}

/** Commits a revision that cannot start, beside the one that runs.  */
async function shipBadImage(name) {
  await untilRunning(lab, name, 1);
  lab.git.write(name, [web(name, BAD_IMAGE)]);
  await untilRunning(lab, name, 1, BAD_IMAGE);
}

describe('reconcile', () => {
  it.concurrent(
    'fetches the source, then has the Kustomization apply it',
    async () => {
      await underFlux('refetched', [web('refetched', 1)]);
      await untilRunning(lab, 'refetched', 1);
      await lab.patch(webIn('refetched'), { spec: { replicas: 0 } });

      const { outcome } = await run(
        'refetched',
        'reconcile',
        rootIn('refetched'),
      );

      expect(patchesIn('/refetched/')).toEqual([
        'gitrepositories',
        'kustomizations',
      ]);
      expect(outcome).toMatch(
        /^Kustomization `refetched` has applied commit `\w{7}`\.$/,
      );
      expect((await lab.get(webIn('refetched'))).spec.replicas).toBe(1);
    },
  );

  it.concurrent(
    'leaves alone a source that is another team’s, and reports a failure in Flux’s words',
    async () => {
      await underFlux('borrowed', [web('borrowed', 1)]);
      await annotate(lab, sourceIn('borrowed'), {
        [OWNERS]: 'group:default/platform',
      });
      await lab.patch(rootIn('borrowed'), { spec: { path: './nowhere' } });

      const shown = await plan('borrowed', 'reconcile', rootIn('borrowed'));
      const { outcome } = await rig.endsAs('failed', rig.confirm(shown));

      expect(codesOf(shown.warnings)).toContain('source-not-fetched');
      expect(patchesIn('/borrowed/')).toEqual(['kustomizations']);
      expect(outcome).toContain('path not found');
    },
  );

  it.concurrent(
    'goes from a release’s repository through its chart to the release',
    async () => {
      await rig.addComponent('charted');
      await lab.apply([
        ...sourcesIn('charted'),
        releaseOf('charted', appOnClaim('charted')),
      ]);
      await waitForCondition(lab, releaseIn('charted'), 'Ready');
      const volume = await rig.putFile('charted');

      const { outcome } = await run(
        'charted',
        'reconcile',
        releaseIn('charted'),
      );

      expect(patchesIn('/charted/')).toEqual([
        'helmrepositories',
        'helmcharts',
        'helmreleases',
      ]);
      expect(outcome).toContain('Release `web` is ready.');
      expect(await rig.dataOn(volume)).toEqual(kept);
    },
  );

  it.concurrent('keeps the data of a claim that Flux prunes', async () => {
    const name = 'pruned';
    await underFlux(name, [
      claim(name, 'data'),
      web(name, 1, mounting('data')),
    ]);
    const volume = await rig.putFile(name);
    const policies = [];
    // The commit arrives with the fetch.
    rig.before('PATCH', `/${name}/gitrepositories/`, async () => {
      policies.push(await rig.policyOf(volume));
      lab.git.write(name, [web(name, 2)]);
    });

    await run(name, 'reconcile', rootIn(name));

    // A patch that meets a conflict is sent again.
    expect([...new Set(policies)]).toEqual(['Retain']);
    expect(await lab.get(claimIn(name))).toBeUndefined();
    expect(await rig.dataOn(volume)).toEqual(kept);
    expect((await rig.specOf(volume)).claimRef.uid).toBeUndefined();
  });

  it.concurrent(
    'syncs an Application once, without pruning where it does not prune by itself',
    async () => {
      const name = 'by-hand';
      const settings = {
        ...kinds.configMap,
        metadata: { namespace: name, name: 'settings' },
      };
      await underArgo(name, [web(name, 1), settings], {
        syncPolicy: { syncOptions: ['CreateNamespace=true'] },
      });
      lab.git.write(name, [web(name, 2)]);

      const { outcome } = await run(name, 'reconcile', appOf(name));

      expect(outcome).toMatch(
        /^Application `by-hand` has synced commit `\w{7}`\. It did not prune ConfigMap `settings`\.$/,
      );
      await untilRunning(lab, name, 2);
      const { status } = await lab.get(appOf(name));
      expect(status.history).toHaveLength(2);
      expect(status.operationState.operation.sync.syncOptions).toEqual([
        'CreateNamespace=true',
      ]);
    },
  );

  it.concurrent('keeps the data of a claim that Argo CD prunes', async () => {
    const name = 'argo-pruned';
    await underArgo(name, [
      claim(name, 'data'),
      web(name, 1, mounting('data')),
    ]);
    const volume = await rig.putFile(name);
    const policies = [];
    rig.before('PATCH', `/applications/${name}`, async () => {
      if (policies.push(await rig.policyOf(volume)) === 1)
        lab.git.write(name, [web(name, 2)]);
    });

    await run(name, 'reconcile', appOf(name));

    expect(policies[0]).toBe('Retain');
    await rig.untilGone(claimIn(name));
    expect(await rig.dataOn(volume)).toEqual(kept);
  });

  it.concurrent(
    'is refused where a sync would remove everything, or something is protected',
    async () => {
      const name = 'emptied';
      await underArgo(name, [web(name, 1)]);
      await annotate(lab, webIn(name), { [PROTECT]: 'true' });
      expect(
        codesOf((await plan(name, 'reconcile', appOf(name))).blockers),
      ).toContain('protected');

      await annotate(lab, webIn(name), { [PROTECT]: null });
      lab.git.write(name, []);
      await waitFor(
        'Argo CD to see that',
        async () =>
          (
            await lab.get(appOf(name))
          ).status.resources.every(one => one.requiresPruning),
        PATIENCE_MS,
      );

      expect(
        codesOf((await plan(name, 'reconcile', appOf(name))).blockers),
      ).toContain('would-remove-all');
      expect(rig.writesTo(name)).toEqual([]);
    },
  );
});

describe('resume', () => {
  it.concurrent(
    'says what a Kustomization will apply, and keeps the data of the claim that it prunes',
    async () => {
      const name = 'thawed';
      await underFlux(name, [
        claim(name, 'data'),
        web(name, 1, mounting('data')),
      ]);
      const volume = await rig.putFile(name);
      expect(
        codesOf((await plan(name, 'resume', rootIn(name))).blockers),
      ).toEqual(['not-applicable']);
      await lab.patch(rootIn(name), { spec: { suspend: true } });
      const { lastAppliedRevision } = (await lab.get(rootIn(name))).status;
      lab.git.write(name, [web(name, 2)]);
      await waitFor(
        'the fetch',
        async () =>
          (await lab.get(sourceIn(name))).status.artifact.revision !==
          lastAppliedRevision,
        PATIENCE_MS,
      );
      expect(
        codesOf((await plan(name, 'reconcile', rootIn(name))).blockers),
      ).toEqual(['suspended']);
      const policies = rig.policiesAt('PATCH', `/${name}/kustomizations/`, [
        volume,
      ]);

      const { changes } = await run(name, 'resume', rootIn(name));

      expect(changes.differences).toEqual([
        expect.stringMatching(/^applies revision `main@sha1:/),
      ]);
      expect(policies).toEqual(['Retain']);
      await untilRunning(lab, name, 2);
      expect(await lab.get(claimIn(name))).toBeUndefined();
      expect(await rig.dataOn(volume)).toEqual(kept);
    },
  );

  it.concurrent('resumes a CronJob, and refuses a teardown', async () => {
    const name = 'dormant';
    const nightly = cronJob(name, 'nightly');
    await rig.addComponent(name);
    await lab.apply([
      { ...nightly, spec: { ...nightly.spec, suspend: true } },
      teardown(name),
    ]);
    const ref = { ...kinds.cronJob, namespace: name, name: 'nightly' };

    await run(name, 'resume', ref);

    expect((await lab.get(ref)).spec.suspend).toBe(false);
    expect(
      codesOf(
        (await plan(name, 'resume', { ...ref, name: 'teardown' })).blockers,
      ),
    ).toEqual(['not-applicable']);
  });

  it.concurrent(
    'puts back what a decommission has left paused, and the data comes back with the claim',
    async () => {
      const name = 'second-thoughts';
      await underArgo(name, workloads(name));
      const volume = await rig.putFile(name);
      await rig.endsAs('succeeded', rig.start(name, 'decommission'));
      // A second one finds the sync off already, and writes its own mark.
      await rig.endsAs('succeeded', rig.start(name, 'decommission'));

      await run(name, 'resume', appOf(name));

      await untilHealthy(lab, name);
      expect(await pausesOf(lab, name)).toEqual(unpaused);
      expect(await volumeOf(lab, name)).toBe(volume);
      expect(
        codesOf((await plan(name, 'resume', appOf(name))).blockers),
      ).toEqual(['not-applicable']);
    },
  );
});

describe('rollback', () => {
  it.concurrent.each([
    ['argo-healed', underArgo, appOf, 'heals itself'],
    ['flux-applied', underFlux, rootIn, 'would undo it at its next reconcile'],
  ])(
    'in %s is told the truth, and lasts once the root is paused',
    async (name, deploy, rootOf, truth) => {
      await deploy(name, [web(name, 1)]);
      const before = (await lab.get(rootOf(name))).spec;
      await shipBadImage(name);

      const { blockers } = await plan(name, 'rollback', webIn(name));
      expect(blockers).toMatchObject([
        { code: 'would-be-undone', message: expect.stringContaining(truth) },
      ]);
      const [{ id }] = blockers[0].commits;
      expect(
        lab.git.read(name, id)[0].spec.template.spec.containers[0].image,
      ).toBe(BAD_IMAGE);
      expect(blockers[0].message).toContain(
        `Revert commit \`${id.slice(0, 7)}\``,
      );

      const { outcome } = await run(name, 'rollback', webIn(name), {
        pause: true,
      });
      expect(outcome).toContain('stays paused until you resume it');
      await untilRunning(lab, name, 1);
      expect(
        codesOf((await plan(name, 'reconcile', rootOf(name))).blockers),
      ).toEqual(['suspended']);

      lab.git.write(name, [web(name, 3)]);
      await run(name, 'resume', rootOf(name));
      await untilRunning(lab, name, 3);
      const { spec, metadata } = await lab.get(rootOf(name));
      expect({ suspend: false, ...spec }).toEqual({
        suspend: false,
        ...before,
      });
      expect(metadata.annotations[PAUSE]).toBeUndefined();
    },
  );

  it.concurrent(
    'pauses an Application so that a parent which heals leaves the pause alone',
    async () => {
      const [name, home] = ['child', 'child-parent'];
      await rig.addComponent(name);
      lab.git.write(name, [web(name, 1)]);
      lab.git.write(home, [application(name)]);
      await lab.apply([
        project(name),
        project(home),
        application(home, {
          destination: {
            server: 'https://kubernetes.default.svc',
            namespace: 'argocd',
          },
        }),
      ]);
      await shipBadImage(name);

      await run(name, 'rollback', webIn(name), { pause: true });

      expect(
        (await lab.get(appOf(name))).metadata.annotations[
          'argocd.argoproj.io/skip-reconcile'
        ],
      ).toBe('true');
      await untilRunning(lab, name, 1);
      lab.git.write(name, [web(name, 3)]);
      await run(name, 'resume', appOf(name));
      await untilRunning(lab, name, 3);
    },
  );

  it.concurrent('ends its pause when it is cancelled', async () => {
    const name = 'called-off';
    await underArgo(name, [web(name, 1)]);
    await shipBadImage(name);
    const started = await rig.confirm(
      await plan(name, 'rollback', webIn(name), { pause: true }),
    );
    const { ifCancelled } = await rig.until(
      started,
      operation => operation.ifCancelled,
    );

    await rig.owner.cancel(started);

    expect((await rig.endsAs('cancelled', started)).outcome).toContain(
      ifCancelled,
    );
    const { spec, metadata } = await lab.get(appOf(name));
    expect([spec.syncPolicy.automated, metadata.annotations[PAUSE]]).toEqual([
      unpaused.automated,
      undefined,
    ]);
  });

  it.concurrent('says that Helm’s record will disagree', async () => {
    const name = 'helmed';
    const releasing = version =>
      releaseOf(name, [web(name, version)], { upgrade: { disableWait: true } });
    await rig.addComponent(name);
    await lab.apply([...sourcesIn(name), releasing(1)]);
    await untilRunning(lab, name, 1);
    await waitForCondition(lab, releaseIn(name), 'Ready');
    await lab.apply(releasing(BAD_IMAGE));
    await untilRunning(lab, name, 1, BAD_IMAGE);
    await waitForCondition(lab, releaseIn(name), 'Ready', 'UpgradeSucceeded');

    const { warnings } = await run(name, 'rollback', webIn(name));

    expect(codesOf(warnings)).toEqual(['helm-disagrees', 'git-disagrees']);
    await untilRunning(lab, name, 1);
  });
});
