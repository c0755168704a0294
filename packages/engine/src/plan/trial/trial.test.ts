import {
  decommissionOf,
  entity,
  ours,
} from '../../__testUtils__/decommissions';
import {
  alarmsOf,
  evaluateObjects,
  reportOf,
} from '../../__testUtils__/diagnose';
import {
  annotated,
  application,
  builder,
  changed,
  claim,
  configMap,
  crashing,
  cronJob,
  deletedAgo,
  deployment,
  minutesAgo,
  NOW,
  ownedBy,
  pod,
  service,
  statefulSet,
  trackedBy,
  volumeOf,
} from '../../__testUtils__/objects';
import { synced } from '../../__testUtils__/plans';
import { applicationSet } from '../../__testUtils__/gitOpsObjects';
import { selectMembers } from '../../cluster/selectMembers';
import { treeOf } from '../../report/runtime/treeOf';
import { slimObject } from '../../cluster/snapshot/slimObject';
import { judgeWait } from '../judgeWait';

const trial = objects => decommissionOf(objects, { trialSeconds: 86_400 });
const web = deployment('web', ours);
const webhook = builder(
  'admissionregistration.k8s.io/v1',
  'ValidatingWebhookConfiguration',
  {},
  { namespaced: false },
)('shop', ours);
const scaler = builder('keda.sh/v1alpha1', 'ScaledObject')('web', ours, {
  spec: { scaleTargetRef: { name: 'web' } },
});

describe('a trial', () => {
  it('retains first, and until its end takes no step that could not be undone', () => {
    const data = claim('disk-db-0');
    const db = statefulSet('db', ours, {
      spec: {
        volumeClaimTemplates: [{ metadata: { name: 'disk' } }],
        persistentVolumeClaimRetentionPolicy: { whenScaled: 'Delete' },
      },
    });
    const { plan, steps } = trial([db, changed(data, ours), volumeOf(data)]);
    const end = steps.findIndex(step => step.startsWith('trial '));
    const before = plan.steps.slice(0, end);
    expect(before.map(({ purpose }) => purpose)).toEqual([
      'pause',
      'retain',
      'pause',
      'wait',
    ]);
    expect(before[2].patch).toEqual(
      expect.arrayContaining([
        {
          op: 'add',
          path: '/spec/persistentVolumeClaimRetentionPolicy/whenScaled',
          value: 'Retain',
        },
        { op: 'add', path: '/spec/replicas', value: 0 },
      ]),
    );
    expect(JSON.stringify(before)).not.toContain('deleting');
  });

  it('pauses a scaler that would wake a workload from zero', () => {
    expect(
      JSON.stringify(
        trial([web, scaler]).plan.steps.filter(
          ({ phase }) => phase === 'pause',
        ),
      ),
    ).toContain('autoscaling.keda.sh~1paused');
  });

  it('says what goes on running', () => {
    expect(trial([web, pod('lone', ours)]).warned).toEqual(['keeps-running']);
  });

  it('checks on the way back only what was healthy', () => {
    const broken = deployment('broken', ours);
    const { checks, unwell } = trial([
      web,
      broken,
      pod('broken-1', ownedBy(broken), crashing()),
    ]).plan.trial;
    expect([
      checks.map(({ ref }) => ref.name),
      unwell.map(({ name }) => name),
    ]).toEqual([['web'], ['broken']]);
  });

  const set = applicationSet('all');
  const generated = syncPolicy => [
    set,
    application(
      'shop',
      ours,
      ownedBy(set),
      { spec: { syncPolicy } },
      synced(web),
    ),
    trackedBy('shop', web),
  ];
  it.each([
    [
      'nothing to switch off',
      [configMap('settings', ours)],
      ['cannot-switch-off'],
    ],
    ['a webhook', [web, webhook], ['cannot-switch-off']],
    [
      'a deletion that has begun',
      [web, configMap('settings', ours, deletedAgo(5, 'example.test/hold'))],
      ['cannot-switch-off'],
    ],
    [
      'a set that would heal it',
      generated({ automated: { selfHeal: true } }),
      ['cannot-pause'],
    ],
    ['a set that would not', generated({ automated: {} }), []],
  ])('with %s', (_, objects, blocked) => {
    expect(trial(objects).blocked).toEqual(blocked);
  });
});

describe('a component on trial', () => {
  const marked = minutes =>
    deployment(
      'web',
      ours,
      annotated({ 'reconciliation-health/trial-until': minutesAgo(minutes) }),
    );
  const reportWith = minutes =>
    reportOf(
      [marked(minutes), pod('web-1', ownedBy(web), crashing())],
      entity.selection,
    );

  it('raises no alarm', () => {
    expect(reportWith(-60)).toMatchObject({
      health: 'suspended',
      findings: [],
      trial: { whole: true },
    });
  });

  it('shows what is off as suspended, and its twin as it is', () => {
    const prod = { metadata: { namespace: 'prod' } };
    const evaluation = evaluateObjects([
      marked(-60),
      deployment('web', ours, prod),
    ]);
    const { objects } = treeOf(
      evaluation,
      selectMembers(evaluation.context.graph, entity.selection),
      [],
    );
    expect(
      objects
        .map(({ ref, health }) => [ref.namespace === 'prod', health])
        .sort(),
    ).toEqual([
      [false, 'suspended'],
      [true, 'healthy'],
    ]);
  });

  it('shows a Service before it as suspended', () => {
    const labels = { app: 'web' };
    const evaluation = evaluateObjects([
      changed(marked(-60), {
        spec: { replicas: 0, template: { metadata: { labels } } },
      }),
      service('web', ours, { spec: { selector: labels } }),
    ]);
    expect(
      treeOf(evaluation, evaluation.context.graph.objects, []).objects,
    ).toMatchObject([
      { ref: { kind: 'Deployment' }, health: 'suspended' },
      { ref: { kind: 'Service' }, health: 'suspended', leadsTo: [0] },
    ]);
  });

  it('does once a mark has been left behind', () => {
    expect(reportWith(61).health).toBe('degraded');
  });

  it('does not hide the trouble of a workload that its root has left running', () => {
    const other = trackedBy('shop', deployment('other'));
    const root = application(
      'shop',
      annotated({ 'reconciliation-health/trial-until': minutesAgo(-60) }),
      synced(other),
    );
    expect(
      alarmsOf([root, other, pod('other-1', ownedBy(other), crashing())]).map(
        ({ code }) => code,
      ),
    ).toEqual(['pod.crash-loop']);
  });

  it('has the health of the part that stays on', () => {
    const prod = deployment('web', ours, { metadata: { namespace: 'prod' } });
    expect(reportOf([marked(-60), prod], entity.selection)).toMatchObject({
      health: 'healthy',
      trial: { whole: false },
    });
  });
});

it.each([
  [
    'a Rollout',
    builder('argoproj.io/v1alpha1', 'Rollout')('web', ours),
    { replicas: 0 },
    { replicas: 2 },
  ],
  [
    'a CronJob',
    cronJob('nightly', ours),
    { suspend: true },
    { suspend: false },
  ],
])('a trial ends once %s is switched on again', (_, object, off, on) => {
  const step = trial([object]).plan.steps.find(
    ({ until }) => until?.type === 'trial',
  );
  const stateWith = spec =>
    judgeWait(step, [slimObject(changed(object, { spec }))], {
      now: NOW,
      startedAt: NOW,
    }).state;
  expect([stateWith(off), stateWith(on)]).toEqual(['waiting', 'failed']);
});
