import {
  application,
  claim,
  volumeOf,
  builder,
  changed,
  configMap,
  definition,
  deployment,
  job,
  kustomization,
  NOW,
  ofEntity,
  secret,
  service,
  trackedBy,
} from '../../__testUtils__/objects';
import {
  fullRecord,
  hookJob,
  installedBy,
} from '../../__testUtils__/plainReleases';
import { clusterOf, planOf, synced } from '../../__testUtils__/plans';
import { planAcross, SPOKE_URL } from '../../__testUtils__/plansAcrossClusters';
import { recheckPlan } from '../recheckPlan';

const ours = installedBy('web');
const RECORD = 'Secret/shop/sh.helm.release.v1.web.v1';
const recordOf = objects => fullRecord('web', 1, 'deployed', objects);
const entity = {
  ref: 'component:default/web',
  name: 'web',
  selection: { id: 'web' },
};
const byEntity = objects =>
  planOf('decommission', undefined, objects, { entity });
const database = builder('example.test/v1', 'Database');
const pruning = (name, ...changes) =>
  kustomization(name, { spec: { prune: true } }, ...changes);

describe('a chart that runs no workload', () => {
  it.each([
    ['Applications', application],
    ['Kustomizations', pruning],
    ['custom resources', database],
    ['Secrets', secret],
  ])('keeps the other %s that it lists, and its records', (_, make) => {
    const chart = [make('web', ours, ofEntity('web')), make('billing', ours)];
    const objects = [chart, recordOf(chart)];
    for (const { blocked, removes, plan } of [
      byEntity(objects),
      planOf('decommission', chart[0], objects),
    ]) {
      expect(blocked).toEqual([]);
      expect(removes).not.toContain(RECORD);
      expect(removes.join()).not.toContain('billing');
      expect(plan.component.roots.map(({ name }) => name)).toEqual(['web']);
      expect(plan.unknownEffects).toContainEqual({
        name: 'helm-release/web',
        message: expect.stringContaining('`billing`'),
      });
    }
  });

  it.each([
    ['a Job that has expired', secret, job('init')],
    ['a workload that was deleted by hand', database, deployment('proxy')],
  ])('is still a list if it had %s', (_, make, gone) => {
    const chart = [make('web', ours, ofEntity('web')), make('billing', ours)];
    expect(byEntity([chart, recordOf([...chart, gone])]).removes).toEqual([
      `${chart[0].kind}/shop/web`,
    ]);
  });

  it('goes whole with its only custom resource', () => {
    const chart = [database('web', ours, ofEntity('web')), service('db', ours)];
    expect(byEntity([chart, recordOf(chart)]).removes).toEqual([
      'Database/shop/web',
      RECORD,
      'Service/shop/db',
    ]);
  });

  it('goes whole when its record is the target', () => {
    const chart = [secret('one', ours), secret('two', ours)];
    const record = recordOf(chart);
    expect(planOf('decommission', record, [chart, record]).removes).toEqual([
      'Secret/shop/one',
      RECORD,
      'Secret/shop/two',
    ]);
  });
});

it('takes the rest of a release whose workloads were deleted by hand', () => {
  const left = [service('web', ours, ofEntity('web')), configMap('a', ours)];
  expect(
    byEntity([left, recordOf([...left, deployment('web')])]).removes,
  ).toEqual(['ConfigMap/shop/a', RECORD, 'Service/shop/web']);
});

it.each([
  ['custom resource', database],
  ['Kustomization', pruning],
])("leaves a release that also holds another component's %s", (_, make) => {
  const chart = [
    deployment('web', ours, ofEntity('web')),
    make('billing', ours, ofEntity('billing')),
    configMap('common', ours),
  ];
  expect(byEntity([chart, recordOf(chart)]).removes).toEqual([
    'Deployment/shop/web',
  ]);
});

it('leaves a hook of the same name that another release has made since', () => {
  const web = deployment('web', ours, ofEntity('web'));
  const record = fullRecord('web', 1, 'deployed', [web], {
    hooks: [{ kind: 'Job', name: 'migrate', events: ['pre-upgrade'] }],
  });
  const api = deployment('api', installedBy('api'));
  const removesWith = label =>
    byEntity([web, record, api, hookJob('migrate', label)]).removes;
  expect(removesWith('api')).not.toContain('Job/shop/migrate');
  expect(removesWith('no-release')).toContain('Job/shop/migrate');
});

it("does not spare a Service for the release's own definition", () => {
  const converting = (...changes) =>
    definition('widgets.example.test', ...changes, {
      spec: {
        conversion: {
          webhook: {
            clientConfig: { service: { namespace: 'shop', name: 'web' } },
          },
        },
      },
    });
  const chart = [
    deployment('web', ours, ofEntity('web')),
    service('web', ours),
  ];
  const own = converting(ours);
  expect(byEntity([chart, own, recordOf([...chart, own])]).removes).toContain(
    'Service/shop/web',
  );
  expect(
    byEntity([chart, converting(), recordOf(chart)]).removes,
  ).not.toContain('Service/shop/web');
});

it('takes a release on a spoke from the hub, and not its namesake on the hub', () => {
  const data = claim('data', ours);
  const chart = [deployment('web', ours, ofEntity('web')), data];
  const namesake = deployment('web', ours);
  const root = application('web', ofEntity('web'), {
    spec: { destination: { server: SPOKE_URL, namespace: 'shop' } },
  });
  const clusters = {
    hub: { objects: [root, namesake, recordOf([namesake])] },
    spoke: {
      objects: [chart, volumeOf(data), recordOf(chart)],
      knownAs: [SPOKE_URL],
    },
  };
  const { blocked, removes, writes, recheck } = planAcross(clusters, 'hub', {
    action: 'decommission',
    entity,
  });
  expect(blocked).toEqual([]);
  expect(removes).toEqual([
    'spoke:Deployment/shop/web',
    'spoke:PersistentVolumeClaim/shop/data',
    `spoke:${RECORD}`,
  ]);
  expect(writes.at(-1)).toBe(`delete spoke:${RECORD}`);
  expect(recheck(clusters, () => true).blockers).toEqual([]);
});

describe('an operation whose plan does not take the release', () => {
  const blockersAt = (plan, name, objects) =>
    recheckPlan(
      clusterOf(objects),
      { action: 'decommission', entity },
      {
        plan,
        nextStep: plan.steps.findIndex(
          ({ verb, ref }) => verb === 'delete' && ref.kind === name,
        ),
      },
      NOW,
    ).blockers.map(({ code }) => code);
  const web = deployment('web', ofEntity('web'));
  const door = service('web', ofEntity('web'));
  const marked = [web, door].map(one => changed(one, ours));

  it.each([
    ['would go whole', deployment('cache', ours)],
    ['is shared', deployment('cache', ours, ofEntity('cache'))],
  ])('goes on as an earlier version planned it, where that %s', (_, cache) => {
    // It saw none of Helm's marks.
    const { plan } = byEntity([web, door]);
    const record = recordOf([...marked, cache]);
    expect(blockersAt(plan, 'Deployment', [marked, cache, record])).toEqual([]);
    expect(blockersAt(plan, 'Service', [marked[1], cache, record])).toEqual([]);
  });

  it('goes on once the workloads that Argo CD had taken over have gone', () => {
    const taken = marked.map(one => trackedBy('web', one));
    const root = application('web', ofEntity('web'), synced(taken));
    const dropped = configMap('dropped', ours);
    const rest = [root, dropped, recordOf([...marked, dropped])];
    const { plan, removes } = byEntity([taken, rest]);
    expect(removes).toEqual(['Deployment/shop/web', 'Service/shop/web']);
    expect(blockersAt(plan, 'Service', [taken[1], rest])).toEqual([]);
  });

  it('goes on once the component that shared it has gone', () => {
    const cache = deployment('cache', ours, ofEntity('cache'));
    const record = recordOf([...marked, cache]);
    const { plan } = byEntity([marked, cache, record]);
    expect(blockersAt(plan, 'Deployment', [marked, record])).toEqual([]);
  });

  it('stops where Helm has since installed what had no record', () => {
    const { plan, warned } = byEntity([marked, secret('unrelated')]);
    expect(warned).toEqual(['no-helm-record']);
    expect(
      blockersAt(plan, 'Deployment', [marked, recordOf(marked)]),
    ).toContain('changed');
  });
});
