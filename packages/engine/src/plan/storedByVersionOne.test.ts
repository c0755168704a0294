import { applicationSet } from '../__testUtils__/gitOpsObjects';
import {
  annotated,
  application,
  changed,
  configMap,
  deployment,
  NOW,
  ofEntity,
  ownedBy,
  trackedBy,
} from '../__testUtils__/objects';
import { fullRecord, installedBy } from '../__testUtils__/plainReleases';
import { clusterOf, planOf, synced } from '../__testUtils__/plans';
import { declareSteps } from './draft/declareSteps';
import { recheckPlan } from './recheckPlan';

const CASCADE = 'resources-finalizer.argocd.argoproj.io';
const entity = {
  ref: 'component:default/shop',
  name: 'shop',
  selection: { id: 'shop' },
};
const ours = ofEntity('shop');
const web = trackedBy('shop', deployment('web'));
const root = application('shop', ours, synced(web), {
  metadata: { finalizers: [CASCADE] },
});
const hooked = type =>
  changed(root, {
    metadata: { finalizers: [CASCADE, `${type}-finalizer.argocd.argoproj.io`] },
  });

const confirmedFor = objects =>
  planOf('decommission', undefined, objects, { entity }).plan;

function asVersionOne({ mayRemove, writes, exposes, ...plan }) {
  return {
    ...plan,
    steps: plan.steps.map(({ purpose, undo, settleSeconds, ...step }) => ({
      ...step,
      pauses: purpose === 'pause' || undefined,
    })),
  };
}

function blockersBeforeRemoval(plan, objects) {
  const nextStep = plan.steps.findIndex(({ verb }) => verb === 'delete');
  return recheckPlan(
    clusterOf(objects),
    { action: 'decommission', entity },
    { plan, nextStep },
    NOW,
  ).blockers.map(({ code }) => code);
}

describe('a decommission that version 1 stored', () => {
  const dropping = application('apps', {
    status: {
      resources: [
        { ...synced(root).status.resources[0], requiresPruning: true },
      ],
    },
  });
  const asking = annotated({
    'argocd.argoproj.io/sync-options': 'Delete=confirm',
  });

  // Each plan is made without what version 1 took no notice of.
  it.each([
    ['PreDelete hooks', [root, web], [hooked('pre-delete'), web]],
    ['`Delete=confirm`', [root, web], [root, changed(web, asking)]],
    [
      'the hooks of a root that its parent has dropped',
      [root, web],
      [trackedBy('apps', hooked('post-delete')), web, dropping],
    ],
  ])('goes on despite %s, which stop a newer one', (_, then, now) => {
    const plan = confirmedFor(then);
    expect(blockersBeforeRemoval(plan, now)).toContain('changed');
    expect(blockersBeforeRemoval(asVersionOne(plan), now)).toEqual([]);
  });

  it('goes on where it took only the labelled objects of a plain Helm release', () => {
    const api = deployment('api', ours, installedBy('api'));
    const settings = configMap('settings', installedBy('api'));
    const plan = asVersionOne(confirmedFor([deployment('api', ours)]));
    const record = fullRecord('api', 1, 'deployed', [api, settings]);
    expect(blockersBeforeRemoval(plan, [api, settings, record])).toEqual([]);
  });

  it('gives an ApplicationSet time to take the mark off again', () => {
    const set = applicationSet('teams', {
      spec: {
        generators: [{ git: {} }],
        syncPolicy: { applicationsSync: 'create-update' },
      },
    });
    const plan = confirmedFor([set, changed(root, ownedBy(set)), web]);
    const settleOf = steps =>
      steps.find(({ phase }) => phase === 'git').settleSeconds;
    expect(settleOf(plan.steps)).toBeGreaterThan(0);
    expect(settleOf(declareSteps(asVersionOne(plan)))).toBe(
      settleOf(plan.steps),
    );
  });
});
