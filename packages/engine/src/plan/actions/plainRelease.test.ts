import {
  annotated,
  appliedBy,
  builder,
  changed,
  claim,
  configMap,
  definition,
  deployment,
  helmRelease,
  inNamespace,
  jobComplete,
  labelled,
  mounting,
  namespace,
  NOW,
  ofEntity,
  ownedBy,
  pod,
  secret,
  service,
  trackedBy,
  volumeOf,
} from '../../__testUtils__/objects';
import {
  asHook,
  createdAgo,
  fullRecord,
  hookJob,
  installedBy,
} from '../../__testUtils__/plainReleases';
import {
  clusterOf,
  consentTo,
  planOf,
  protect,
  teamA,
} from '../../__testUtils__/plans';
import { slimObject } from '../../cluster/snapshot/slimObject';
import { judgeWait } from '../judgeWait';
import { recheckPlan } from '../recheckPlan';

const ours = installedBy('web');
const data = claim('data', ours);
const web = deployment('web', ours, ofEntity('web'), {
  spec: { template: { spec: mounting('data') } },
});
const cache = deployment('cache', ours);
const chart = [web, cache, data];
const live = [...chart, volumeOf(data)];
const record = (version, status, objects = chart, release = {}) =>
  fullRecord('web', version, status, objects, release);
const deployed = record(1, 'deployed');
const recordName = version => `Secret/shop/sh.helm.release.v1.web.v${version}`;
const entity = {
  ref: 'component:default/web',
  name: 'web',
  selection: { id: 'web' },
};
const shop = namespace('shop', consentTo('team-a'));

describe('unlock-release', () => {
  const pending = changed(record(2, 'pending-upgrade'), {
    metadata: { resourceVersion: '7' },
  });
  const locked = [...live, deployed, pending];
  const webPod = pod('web-a', ownedBy(web));

  it.each([
    ['its workload', web],
    ['a workload that the entity does not select', cache],
    ['a pod', webPod],
    ['its latest record', pending],
    ['an earlier record', deployed],
  ])('takes %s, and writes only to the latest record', (_, target) => {
    const { steps, removes, warned, plan } = planOf(
      'unlock-release',
      target,
      [locked, webPod, shop],
      { entity, asker: teamA },
    );
    expect(steps).toEqual([
      `patch ${recordName(2)}`,
      `release-unlocked ${recordName(2)}`,
    ]);
    expect(removes).toEqual([]);
    expect(warned).toEqual(['helm-run-unseen', 'left-failed']);
    expect(JSON.stringify(plan)).not.toMatch(/hunter2|SDRzSU/);
  });

  const flux = helmRelease('web', inNamespace('shop'));
  it.each([
    [
      'a recent run',
      'action-running',
      [live, changed(pending, createdAgo(10))],
    ],
    [
      'a hook that has not ended',
      'action-running',
      [locked, hookJob('seed', 'web')],
    ],
    ['a deployed release', 'not-applicable', [live, deployed]],
    ['a failed release', 'not-applicable', [live, record(2, 'failed')]],
    ['an uninstall', 'not-applicable', [live, record(2, 'uninstalling')]],
    ['a release without records', 'not-applicable', [live]],
    ['a release of Flux', 'not-applicable', [locked, flux]],
    [
      'a broken record',
      'incomplete-read',
      [live, changed(pending, { data: { release: 'AAAA' } })],
    ],
    [
      'a protected workload',
      'protected',
      [web, changed(cache, protect), pending],
    ],
  ])('is blocked for %s', (_, blocker, objects) => {
    expect(planOf('unlock-release', web, objects).blocked).toEqual([blocker]);
  });

  it("refuses another entity's release", () => {
    const other = { ...entity, selection: { id: 'other' } };
    expect(
      planOf('unlock-release', pending, locked, { entity: other }).refusal,
    ).toMatchObject({ code: 'not-a-member' });
  });

  it('needs the consent of every workload, and gets none from one that only names the release', () => {
    const mine = object => changed(object, consentTo('team-a'));
    const refusalOf = (target, ...objects) =>
      planOf('unlock-release', target, [pending, objects], { asker: teamA })
        .refusal?.code;
    const impostor = mine(deployment('impostor', ours));
    expect(refusalOf(web, mine(web), mine(cache))).toBeUndefined();
    expect(refusalOf(web, mine(web), cache)).toBe('no-consent');
    expect(refusalOf(impostor, impostor)).toBe('no-consent');
  });

  it('is bound to the record as it was, and stops for a run that has begun since', () => {
    const { fingerprint, recheck } = planOf('unlock-release', web, locked);
    const touched = changed(pending, { metadata: { resourceVersion: '8' } });
    expect(
      planOf('unlock-release', web, [live, deployed, touched]).fingerprint,
    ).not.toBe(fingerprint);
    expect(recheck(locked, 'patch')).toEqual([]);
    expect(
      recheck([locked, hookJob('seed', 'web', createdAgo(0))], 'patch'),
    ).toContain('action-running');
  });

  it.each([
    ['done', record(2, 'failed')],
    ['failed', changed(pending, labelled({ status: 'failed' }))],
    ['failed', changed(record(2, 'failed'), { data: { release: 'AAAA' } })],
  ])('is verified by what the record holds: %s', (state, found) => {
    const [, wait] = planOf('unlock-release', web, locked).plan.steps;
    expect(
      judgeWait(wait, [slimObject(found)], { now: NOW, startedAt: NOW }).state,
    ).toBe(state);
  });
});

describe('the decommission of a plain release', () => {
  const byEntity = (objects, options = {}) =>
    planOf('decommission', undefined, objects, { entity, ...options });
  const whole = [
    'Deployment/shop/cache',
    'Deployment/shop/web',
    'PersistentVolumeClaim/shop/data',
  ];
  const sparesOf = ({ plan }) =>
    plan.component.spares.map(({ ref }) => ref.name).sort();

  it.each([
    ['its entity', undefined, { entity }],
    ['its labelled workload', web, {}],
    ['another of its workloads', cache, {}],
    ['a record', deployed, {}],
  ])('by %s retains first, and removes the records last', (_, target, rest) => {
    const history = [record(9, 'superseded'), record(10, 'deployed')];
    const { removes, steps, plan } = planOf(
      'decommission',
      target,
      [
        live,
        changed(deployed, labelled({ status: 'superseded' })),
        history,
        deployment('other'),
      ],
      rest,
    );
    const deletes = steps.filter(step => step.startsWith('delete'));
    expect(removes).toEqual([...whole, ...[1, 10, 9].map(recordName)]);
    expect(deletes.slice(-3)).toEqual(
      [1, 9, 10].map(version => `delete ${recordName(version)}`),
    );
    expect(steps.slice(0, steps.indexOf(deletes[0]))).toContain(
      'patch PersistentVolume/pv-data',
    );
    expect(plan.steps.at(-1).until.refs).toContainEqual(
      expect.objectContaining({ name: 'sh.helm.release.v1.web.v10' }),
    );
  });

  it('takes the objects of the deployed revision and of the failed one', () => {
    const added = service('added', ours);
    expect(
      byEntity([live, added, deployed, record(2, 'failed', [web, added])])
        .removes,
    ).toEqual([...whole, recordName(1), recordName(2), 'Service/shop/added']);
  });

  it('spares what is kept, what is not provably its own, and what holds data', () => {
    const keep = annotated({ 'helm.sh/resource-policy': 'keep' });
    const listed = [
      configMap('kept-by-chart', ours, ofEntity('web')),
      configMap('kept-by-hand', ours),
      configMap('adopted', installedBy('api')),
      configMap('unmarked'),
      trackedBy('platform', configMap('taken-over', ours)),
      definition('widgets.a.test', ours),
    ];
    const result = byEntity([
      live,
      listed[0],
      changed(listed[1], keep),
      listed.slice(2),
      deployment('copy', ours),
      configMap('replica', ours, ofEntity('web'), inNamespace('billing')),
      record(1, 'deployed', [
        ...chart,
        changed(listed[0], keep),
        ...listed.slice(1),
      ]),
    ]);
    expect(result.blocked).toEqual([]);
    expect(result.removes).toEqual([...whole, recordName(1)]);
    expect(sparesOf(result)).toEqual(
      [
        ...listed.map(({ metadata }) => metadata.name),
        'copy',
        'replica',
      ].sort(),
    );
  });

  it('says what becomes of hooks and of `crds/`', () => {
    const hooks = [
      { kind: 'Job', name: 'farewell', events: ['pre-delete'] },
      { kind: 'Secret', name: 'password', events: ['pre-install'] },
      { kind: 'ConfigMap', name: 'script', events: ['pre-install'] },
      { kind: 'ClusterRole', name: 'seeder', events: ['pre-install'] },
    ];
    const result = byEntity([
      live,
      secret('password', asHook('pre-install')),
      configMap('script', asHook('pre-install')),
      hookJob('migrate-1', 'web', jobComplete),
      hookJob('theirs', 'api', jobComplete),
      record(1, 'deployed', chart, {
        hooks,
        chart: { files: [{ name: 'crds/widgets.yaml' }] },
      }),
    ]);
    expect(result.removes).toEqual(
      [
        ...whole,
        recordName(1),
        'ConfigMap/shop/script',
        'Job/shop/migrate-1',
      ].sort(),
    );
    expect(sparesOf(result)).toEqual(['password']);
    expect(result.plan.unknownEffects).toMatchObject([
      { name: 'Job/farewell', message: expect.stringContaining('not run') },
    ]);
    expect(result.warned).toEqual(
      expect.arrayContaining(['hooks-left', 'definitions-left']),
    );
  });

  const theirs = changed(cache, ofEntity('cache'));
  it.each([
    ['its entity', undefined, { entity }],
    ['its workload', web, {}],
  ])(
    'by %s leaves a release that is shared, and says so',
    (_, target, rest) => {
      const { removes, plan } = planOf(
        'decommission',
        target,
        [web, theirs, deployed],
        rest,
      );
      expect(removes).toEqual(['Deployment/shop/web']);
      expect(plan.unknownEffects).toMatchObject([
        { message: expect.stringContaining('component `cache`') },
      ]);
    },
  );

  it.each([
    [
      'only its pods are labelled',
      [cache, pod('cache-a', ownedBy(cache), ofEntity('cache'))],
    ],
    ['it is labelled, and the entity has a selector instead', [theirs]],
  ])("knows another component's workload where %s", (_, others) => {
    const selection = {
      labels: [{ key: 'tier', operator: 'Exists', values: [] }],
    };
    const front = deployment('web', ours, labelled({ tier: 'front' }));
    expect(
      byEntity([front, others, deployed], { entity: { ...entity, selection } })
        .removes,
    ).toEqual(['Deployment/shop/web']);
  });

  it.each([
    [
      'a setting of it',
      [configMap('flags', ours, ofEntity('web'))],
      'ConfigMap/shop/flags',
    ],
    [
      'a copy of its workload',
      [deployment('copy', ours, ofEntity('web'))],
      'Deployment/shop/copy',
    ],
  ])('does not follow from %s', (_, selected, removed) => {
    const listed = [cache, configMap('flags')];
    expect(
      byEntity([selected, cache, record(1, 'deployed', listed)]).removes,
    ).toEqual([removed]);
  });

  it.each(['pending-upgrade', 'uninstalling'])(
    'waits for a run that is %s, and not for one that is dead',
    status => {
      const run = record(2, status);
      expect(
        byEntity([live, deployed, changed(run, createdAgo(2))]).blocked,
      ).toEqual(['action-running']);
      expect(byEntity([live, deployed, run])).toMatchObject({
        blocked: [],
        warned: expect.arrayContaining(['helm-run-unseen']),
      });
    },
  );

  const unrelated = secret('unrelated');
  it.each([
    [
      'an earlier record that is broken',
      'incomplete-read',
      [changed(deployed, { data: { release: 'AAAA' } }), record(2, 'failed')],
    ],
    ['a file without Secrets', 'incomplete-read', []],
    [
      'records in ConfigMaps',
      'not-applicable',
      [configMap('v1', labelled({ owner: 'helm', name: 'web' }))],
    ],
    [
      'a workload that no record accounts for',
      'outside-inventory',
      [unrelated],
    ],
    [
      'one that only a superseded record may list',
      'outside-inventory',
      [record(1, 'superseded'), record(2, 'failed', [web])],
    ],
  ])('is blocked by %s', (_, blocker, records) => {
    expect(byEntity([live, records]).blocked).toEqual([blocker]);
  });

  it('is blocked where Secrets cannot be read', () => {
    expect(
      byEntity([live, deployed], { unread: ['Secret'] }).blocked,
    ).toContain('incomplete-read');
  });

  it('removes what is selected where the records are lost, and says so', () => {
    expect(byEntity([web, unrelated])).toMatchObject({
      removes: ['Deployment/shop/web'],
      warned: ['no-helm-record'],
    });
  });

  it("leaves Flux's releases to Flux", () => {
    const flux = helmRelease('web', inNamespace('flux-system'));
    const objects = [web, cache].map(one => changed(one, appliedBy(flux)));
    expect(byEntity([objects, deployed]).removes).not.toContain(recordName(1));
  });

  it('passes consent to a cluster-scoped object only if the record lists it', () => {
    const role = builder(
      'rbac.authorization.k8s.io/v1',
      'ClusterRole',
      {},
      { namespaced: false },
    )('reader', ours, ofEntity('web'));
    const planWith = listed =>
      byEntity([shop, live, role, record(1, 'deployed', listed)], {
        asker: teamA,
      });
    expect(planWith([...chart, role])).toMatchObject({
      blocked: [],
      removes: expect.arrayContaining(['ClusterRole/reader']),
    });
    expect(planWith(chart).removes).not.toContain('ClusterRole/reader');
    expect(
      planOf('decommission', role, [shop, live, role, deployed], {
        asker: teamA,
      }).refusal?.code,
    ).toBe('no-consent');
  });

  describe('under way', () => {
    const { plan, recheck } = byEntity([shop, live, deployed], {
      asker: teamA,
    });
    const verdictBefore = (nextStep, objects) =>
      recheckPlan(
        clusterOf(objects),
        { action: 'decommission', entity, asker: teamA },
        { plan: { ...plan, volumes: [] }, nextStep },
        NOW,
      );

    it('stops if Helm has run since', () => {
      expect(
        recheck([shop, live, record(1, 'superseded'), record(2, 'deployed')]),
      ).toContain('changed');
    });

    it("goes on to the record once the workloads that carried its owners' consent have gone", () => {
      const last = plan.steps.findLastIndex(({ verb }) => verb === 'delete');
      expect(verdictBefore(last, [deployed]).blockers).toEqual([]);
    });

    it('does not take a dead run for a live one once the workload that stated its timeout has gone', () => {
      const dead = changed(record(1, 'pending-install'), createdAgo(10));
      const last = plan.steps.findLastIndex(({ verb }) => verb === 'delete');
      expect(verdictBefore(last, [dead]).blockers).toEqual([]);
    });

    it('is proved only once the records have gone', () => {
      const proofOn = objects =>
        verdictBefore(plan.steps.length - 1, [shop, objects]).proof.state;
      expect([proofOn([deployed]), proofOn([])]).toEqual(['failed', 'done']);
    });
  });

  it('can be finalized once the records have gone, whatever it spared', () => {
    const password = secret('password', asHook('pre-install'), ofEntity('web'));
    const hooks = [{ kind: 'Secret', name: 'password', events: [] }];
    const stored = record(1, 'deployed', chart, { hooks });
    const decommissioned = byEntity([live, password, stored]).plan;
    const blockersOn = objects =>
      planOf('finalize', undefined, [shop, objects], { entity, decommissioned })
        .blocked;
    expect(blockersOn([password, stored])).toEqual(['not-deleted']);
    expect(blockersOn([password])).toEqual([]);
  });
});
