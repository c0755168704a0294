import {
  alarmsOf,
  findingsOf,
  onlyAlarmOf,
  reportOf,
  snapshotOf,
} from '../../__testUtils__/diagnose';
import { box } from '../../__testUtils__/gitOpsObjects';
import {
  annotated,
  appliedBy,
  builder,
  changed,
  condition,
  crashing,
  cronJob,
  deletedAgo,
  helmRelease,
  inNamespace,
  job,
  labelled,
  namespace,
  NOW,
  ofEntity,
  ownedBy,
  pod,
  service,
  withConditions,
} from '../../__testUtils__/objects';
import { isReady } from '../../__testUtils__/operators';
import { deadEndRelease } from '../../__testUtils__/plans';
import {
  app,
  editedAgo,
  ingress,
  ofType,
  revisionOf,
  running,
  selecting,
  serviceFor,
  sliceOf,
  starting,
  withPorts,
} from '../../__testUtils__/serving';
import { active, createdAgo } from '../../__testUtils__/workloads';
import { describeComponent } from '../../report/describeComponent';
import { membersInScan } from '../../report/membersInScan';
import { evaluate } from '../evaluate';

const web = app('web');
const typo = (...changes) =>
  serviceFor('web', selecting({ app: 'wep' }), ...changes);
const lonely = (...changes) => serviceFor('ghost', ...changes);
const headless = { spec: { clusterIP: 'None' } };
const codesOf = (raws, options = {}) =>
  alarmsOf(raws, options).map(({ code }) => code);

describe('a selector that matches nothing', () => {
  it('shows the nearest labels, without hashes', () => {
    const labels = { app: 'web', tier: 'front', 'config-hash': 'abc' };
    const alarm = onlyAlarmOf([
      app('billing'),
      app('web', { labels }),
      serviceFor('web', selecting({ app: 'web', tier: 'edge' })),
    ]);
    expect(alarm).toMatchObject({
      code: 'service.no-endpoints',
      severity: 'critical',
      chain: ['Service/shop/web'],
      affects: ['Service/shop/web', 'Deployment/shop/web'],
    });
    expect(alarm.summary).toMatch(
      /tier=edge` matches no pod.*Deployment `web`.*tier=front`\. Nothing serves/,
    );
    expect(alarm.text).toContain('What the nearest pods lack: tier=edge\n');
    expect(alarm.text).not.toContain('config-hash');
  });

  it('does not look for pods in another namespace', () => {
    const alarm = onlyAlarmOf([web, serviceFor('web', inNamespace('other'))]);
    expect(alarm.chain).toEqual(['Service/other/web']);
    expect(alarm.advice).toMatch(/Nothing in its namespace/);
  });

  it.each([
    ['critical', 'its workload has no other Service', [web, typo()]],
    [
      'critical',
      'the other Service is headless',
      [web, typo(), serviceFor('peers', selecting({ app: 'web' }), headless)],
    ],
    [
      'warning',
      'another Service leads to its workload',
      [web, typo(), serviceFor('www', selecting({ app: 'web' }))],
    ],
    ['warning', 'nothing resembles it', [lonely()]],
    ['critical', 'it has a node port', [lonely(ofType('NodePort'))]],
    ['critical', 'an Ingress leads to it', [serviceFor('web'), ingress('i')]],
  ])('is %s where %s', (severity, _, raws) => {
    const alarm = onlyAlarmOf(raws);
    expect(alarm).toMatchObject({ code: 'service.no-endpoints', severity });
    expect(/Nothing serves/.test(alarm.summary)).toBe(severity === 'critical');
  });

  it.each([
    ['its creation', 0.4, 0.6, age => [web, typo(createdAgo(age))]],
    ['an edit', 0.4, 0.6, age => [web, typo(editedAgo(age))]],
    ['its creation, if alone', 4, 6, age => [lonely(createdAgo(age))]],
    [
      'the loss of its endpoints',
      4,
      6,
      age => [lonely(), sliceOf(lonely(), 0, editedAgo(age))],
    ],
  ])('waits after %s', (_, early, late, at) => {
    expect(findingsOf(at(early))).toEqual([]);
    expect(codesOf(at(late))).toEqual(['service.no-endpoints']);
  });

  it('does not take a write to its status for an edit', () => {
    const touched = typo(editedAgo(0.1, { subresource: 'status' }));
    expect(codesOf([web, touched])).toEqual(['service.no-endpoints']);
  });

  it('waits for a manager that is still at work', () => {
    const installing = helmRelease(
      'ghost',
      withConditions(
        condition('Ready', 'Unknown', 'Progressing', '', 1),
        condition('Reconciling', 'True', 'Progressing', '', 1),
      ),
    );
    const member = lonely(appliedBy(installing));
    expect(alarmsOf([installing, member])).toEqual([]);
    expect(codesOf([helmRelease('ghost'), member])).toEqual([
      'service.no-endpoints',
    ]);
  });

  it('never explains a failed release', () => {
    const release = deadEndRelease('web');
    const own = appliedBy(release);
    const alarms = alarmsOf([release, app('web', {}, own), typo(own)]);
    expect(alarms.map(({ code, chain }) => [code, chain]).sort()).toEqual([
      ['helm-release.missing-rollback-target', ['HelmRelease/shop/web']],
      ['service.no-endpoints', ['Service/shop/web']],
    ]);
  });
});

const withRoles = (...roles) =>
  app('db', { pods: roles.map(role => labelled({ role })) });
const forRole = (role, ...changes) =>
  serviceFor('db', selecting({ app: 'db', role }), ...changes);

describe('a Service for a leader', () => {
  it('is critical while no pod leads', () => {
    const alarm = onlyAlarmOf([withRoles('replica'), forRole('primary')]);
    expect(alarm).toMatchObject({
      code: 'service.no-endpoints',
      severity: 'critical',
      chain: ['Service/shop/db', 'Deployment/shop/db'],
    });
    expect(alarm.text).toMatch(/`role=primary`[^]*role of the pods: replica/);
  });

  it.each([
    [4, []],
    [6, ['service.no-endpoints']],
  ])('%i minutes into an election gives %j', (minutes, codes) => {
    const moved = withConditions(condition('Ready', 'True', '', '', minutes));
    expect(codesOf([app('db', { pods: [moved] }), forRole('primary')])).toEqual(
      codes,
    );
  });
});

describe('a Service without pods', () => {
  const operator = box('ghost', isReady);
  const ofTemplate = { metadata: { labels: { app: 'ghost' } } };
  const batch = job('ghost', active);
  const promise = value =>
    annotated({ 'reconciliation-health/no-pods-expected': value });

  it.each([
    ['an ExternalName', [lonely(ofType('ExternalName'))], [lonely()]],
    ['manual endpoints', [service('ghost')], [lonely()]],
    [
      'endpoints from another controller',
      [lonely(), sliceOf(lonely(), 1)],
      [lonely(), sliceOf(lonely(), 0)],
    ],
    [
      'a workload at zero',
      [lonely(), app('ghost', { pods: [] })],
      [lonely(), app('other', { pods: [] })],
    ],
    [
      'a missing standby',
      [withRoles('primary'), forRole('replica')],
      [withRoles('primary'), forRole('reader')],
    ],
    [
      'a read-only name',
      [
        withRoles('primary'),
        forRole('reader', { metadata: { name: 'db-ro' } }),
      ],
      [serviceFor('db-ro')],
    ],
    [
      'a whole site that stands by',
      [withRoles('standby_leader'), forRole('master')],
      [withRoles('replica'), forRole('master')],
    ],
    [
      'a CronJob between runs',
      [
        lonely(),
        cronJob('c', {
          spec: { jobTemplate: { spec: { template: ofTemplate } } },
        }),
      ],
      [lonely(), cronJob('c')],
    ],
    [
      'the starting pod of a Job',
      [
        lonely(),
        batch,
        pod('p', ownedBy(batch), ofTemplate, starting, {
          spec: { restartPolicy: 'Never' },
        }),
      ],
      [lonely(), batch],
    ],
    [
      'an operator’s spare',
      [operator, lonely(ownedBy(operator))],
      [operator, lonely(ownedBy(operator), ofType('NodePort'))],
    ],
    [
      'a hidden control plane',
      [lonely(inNamespace('kube-system'), headless)],
      [lonely(inNamespace('kube-system'))],
    ],
    ['the annotation', [lonely(promise('true'))], [lonely(promise('false'))]],
    ['its deletion', [lonely(deletedAgo(1, 'a.test/b'))], [lonely()]],
    [
      'the deletion of its namespace',
      [lonely(), namespace('shop', deletedAgo(1))],
      [lonely(), namespace('shop')],
    ],
    [
      'an ACME solver',
      [lonely(labelled({ 'acme.cert-manager.io/http01-solver': 'true' }))],
      [lonely()],
    ],
  ])('is explained by %s', (_, fine, broken) => {
    expect(findingsOf(fine)).toEqual([]);
    expect(codesOf(broken)).toEqual(['service.no-endpoints']);
  });

  it('is not judged where pods were not read', () => {
    expect(findingsOf([lonely()], { unread: ['Pod'] })).toEqual([]);
  });
});

describe('the ports of a Service', () => {
  const to = (targetPort, ...changes) =>
    serviceFor('web', withPorts({ port: 80, targetPort }), ...changes);
  const webWith = settings => app('web', { spec: running(settings) });
  const probing = port => ({ readinessProbe: { httpGet: { port } } });
  const oneOfTwo = serviceFor(
    'web',
    withPorts(
      { name: 'a', port: 80, targetPort: 'gone' },
      { name: 'b', port: 81, targetPort: 'http' },
    ),
  );

  it.each([
    [
      'an unknown name',
      'critical',
      /port `www`, which its pods do not have\. They have `http:8080`/,
      [web, to('www')],
    ],
    [
      'a name of another protocol',
      'critical',
      /They have `http:8080\/UDP`/,
      [
        webWith({
          ports: [{ name: 'http', containerPort: 8080, protocol: 'UDP' }],
        }),
        to('http'),
      ],
    ],
    ['an unknown number', 'warning', /`9090`.*not declare/, [web, to(9090)]],
    ['no targetPort', 'warning', /port `80`/, [web, to(undefined)]],
    [
      'a number that a probe contradicts',
      'critical',
      /`9090`.*not have/,
      [webWith(probing('http')), to(9090)],
    ],
    ['one wrong port of two', 'warning', /port `gone`,/, [web, oneOfTwo]],
    [
      'the one port that an Ingress uses',
      'critical',
      /Nothing serves on that port/,
      [web, oneOfTwo, ingress('i')],
    ],
  ])('with %s are %s', (_, severity, words, raws) => {
    expect(onlyAlarmOf(raws)).toMatchObject({
      code: 'service.wrong-port',
      severity,
      summary: expect.stringMatching(words),
      affects: expect.arrayContaining([
        'Service/shop/web',
        'Deployment/shop/web',
      ]),
    });
  });

  it.each([
    ['is declared', [web, to(8080)]],
    ['meets pods that declare none', [webWith({ ports: [] }), to(9090)]],
    [
      'meets only a port for metrics',
      [webWith({ ports: [{ name: 'metrics', containerPort: 81 }] }), to(9090)],
    ],
    ['is probed', [webWith(probing(9090)), to(9090)]],
    [
      'is in a variable',
      [webWith({ env: [{ name: 'HTTP_PORT', value: '9090' }] }), to(9090)],
    ],
    ['is in an argument', [webWith({ args: ['--bind=:9090'] }), to(9090)]],
    ['is of a headless Service', [web, to(9090, headless)]],
    [
      'leaves no declared port unused',
      [web, to(9090), serviceFor('www', selecting({ app: 'web' }))],
    ],
    [
      'belongs to a sidecar',
      [
        app('web', {
          spec: {
            ...running(),
            initContainers: [
              {
                name: 'tls',
                restartPolicy: 'Always',
                ports: [{ containerPort: 9090 }],
              },
            ],
          },
        }),
        to(9090),
      ],
    ],
  ])('may have a number that %s', (_, raws) => {
    expect(findingsOf(raws)).toEqual([]);
  });

  it.each([
    ['an edit', 0.4, 0.6, age => [web, to('www', editedAgo(age))]],
    [
      'a rollout that may bring the port',
      4,
      6,
      age => [
        web,
        revisionOf(web[0], 2, { pods: [changed(starting, createdAgo(age))] }),
        to('www'),
      ],
    ],
  ])('are given time after %s', (_, early, late, at) => {
    expect(alarmsOf(at(early))).toEqual([]);
    expect(codesOf(at(late))).toEqual(['service.wrong-port']);
  });
});

describe('stray pods', () => {
  const beside = (settings, { minutes = 6, targetPort = 8080 as any } = {}) => [
    web,
    app('worker', { labels: { app: 'web' }, spec: running(settings), minutes }),
    serviceFor('web', withPorts({ port: 80, targetPort })),
  ];

  it('are named, at a warning', () => {
    expect(onlyAlarmOf(beside({ ports: [] }))).toMatchObject({
      code: 'service.stray-pods',
      severity: 'warning',
      chain: [
        'Service/shop/web',
        'Deployment/shop/worker',
        'Pod/shop/worker-r1-0',
      ],
    });
  });

  it.each([
    ['are new', beside({ ports: [] }, { minutes: 4 })],
    ['declare the port', beside({})],
    [
      'probe the port',
      beside({ ports: [], livenessProbe: { tcpSocket: { port: 8080 } } }),
    ],
    ['a named port leaves out', beside({ ports: [] }, { targetPort: 'http' })],
  ])('are not those that %s', (_, raws) => {
    expect(findingsOf(raws)).toEqual([]);
  });
});

describe('a component with a Service', () => {
  const ours = ofEntity('web');
  const id = { id: 'web' };
  const labelledWeb = app('web', {}, ours);
  const fine = [labelledWeb, serviceFor('web', ours)];

  it.each([
    ['service.no-endpoints', typo()],
    [
      'service.wrong-port',
      serviceFor('web', withPorts({ port: 80, targetPort: 'www' })),
    ],
  ])('shows %s of a Service that has no label', (code, unlabelled) => {
    const raws = [labelledWeb, app('cart', {}, ofEntity('cart')), unlabelled];
    expect(reportOf(raws, id)).toMatchObject({
      health: 'degraded',
      findings: [{ code }],
    });
    expect(reportOf(raws, { id: 'cart' }).health).toBe('healthy');
  });

  it.each([
    ['a new wrong selector', [labelledWeb, typo(ours, createdAgo(0.1))]],
    [
      'a new wrong port',
      [
        labelledWeb,
        serviceFor(
          'web',
          ours,
          createdAgo(0.1),
          withPorts({ port: 80, targetPort: 'www' }),
        ),
      ],
    ],
    [
      'a pod that starts',
      [app('web', { pods: [starting] }), serviceFor('web', ours)],
    ],
    ['a pod yet to be made', [web[0], serviceFor('web', ours)]],
  ])('is not healthy within the grace for %s', (_, raws) => {
    expect(reportOf(raws, id)).toMatchObject({
      health: 'progressing',
      findings: [],
    });
  });

  it('is degraded by the crashing pods of another component behind it', () => {
    const raws = [app('web', { pods: [crashing()] }), serviceFor('web', ours)];
    expect(reportOf(raws, id)).toMatchObject({
      health: 'degraded',
      findings: [{ code: 'pod.crash-loop' }],
    });
  });

  it.each([
    'EndpointSlice',
    'PodDisruptionBudget',
    'IngressClass',
    'ControllerRevision',
  ])('stays healthy, with a note, where %s was not read', kind => {
    expect(reportOf(fine, id, { unread: [kind] })).toMatchObject({
      health: 'healthy',
      notChecked: [{ kind, reason: 'Forbidden.', needed: false }],
    });
  });

  it.each(['Service', 'Pod'])('is not healthy where %s was not read', kind => {
    const seen = fine.filter(raw => raw.kind !== kind);
    expect(reportOf(seen, id, { unread: [kind] })).toMatchObject({
      health: 'unknown',
      findings: [],
      notChecked: [{ kind, needed: true }],
    });
  });

  it('notes a refused kind of an operator, and not one that is absent', () => {
    const snapshot = snapshotOf(fine);
    snapshot.coverage.push({
      group: 'cert-manager.io',
      kind: 'Certificate',
      namespaces: [],
      reason: 'Forbidden.',
    });
    expect(
      describeComponent(evaluate(snapshot, { now: NOW }), id),
    ).toMatchObject({
      health: 'healthy',
      notChecked: [{ kind: 'Certificate', needed: false }],
    });
    expect(reportOf(fine, id).notChecked).toEqual([]);
  });

  it('does not count slices and revisions as members', () => {
    const raws = [
      ...fine,
      sliceOf(fine[1], 1, ours, ownedBy(fine[1])),
      builder('apps/v1', 'ControllerRevision')('web-a', ours),
    ];
    const { graph } = evaluate(snapshotOf(raws), { now: NOW }).context;
    expect(reportOf(raws, id).objectCount).toBe(4);
    expect(membersInScan(graph, id).size).toBe(4);
  });
});
