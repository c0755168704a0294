import { findingsOf, snapshotOf } from '../__testUtils__/diagnose';
import {
  claim,
  condition,
  deletedAgo,
  exited,
  job,
  jobComplete,
  mounting,
  withConditions,
  application,
  appliedBy,
  appProject,
  deployment,
  helmRelease,
  kustomization,
  minutesAgo,
  namespace,
  NOW,
  ofEntity,
  ownedBy,
  pod,
  trackedBy,
  waiting,
} from '../__testUtils__/objects';
import {
  gitRepository,
  notReady,
  unavailable,
  waitingFor,
} from '../__testUtils__/gitOpsObjects';
import { formatRef } from '../model/Ref';
import { describeComponent } from '../report/describeComponent';
import { membersInScan } from '../report/membersInScan';
import { withoutFindings } from './EvaluationView';
import { evaluate } from './evaluate';
import { lastingPartOf, sharedPartOf } from './hubs/SharedObject';
import { shareWithSpoke } from './shareWithSpoke';
import { takeOverFromHubs } from './takeOverFromHubs';

const WEB = {
  group: 'apps',
  kind: 'Deployment',
  namespace: 'shop',
  name: 'web',
};
const to = name => ({ spec: { destination: { server: undefined, name } } });
const degraded = {
  status: {
    health: { status: 'Degraded', lastTransitionTime: minutesAgo(20) },
  },
};
const app = (...changes) =>
  application(
    'shop',
    to('spoke'),
    { status: { resources: [WEB] } },
    ...changes,
  );
const parentOf = (...names) =>
  application('all', {
    status: {
      resources: names.map(name => ({
        group: 'argoproj.io',
        kind: 'Application',
        namespace: 'argocd',
        name,
      })),
    },
  });
const remote = {
  spec: { kubeConfig: { secretRef: { name: 'spoke-kubeconfig' } } },
};
const layer = (...changes) =>
  kustomization(
    'shop',
    remote,
    {
      status: { inventory: { entries: [{ id: 'shop_web_apps_Deployment' }] } },
    },
    ...changes,
  );

const timedOut = notReady(
  'HealthCheckFailed',
  "timeout waiting for: [Deployment/shop/web status: 'InProgress']",
);

const web = (...changes) => trackedBy('shop', deployment('web', ...changes));
const failing = workload => [
  workload,
  pod('web-1', ownedBy(workload), waiting('ImagePullBackOff', 'not found')),
];
const badImage = failing(web(unavailable));

const cluster = (name, raws = [], unread = []) => ({
  ...snapshotOf(raws, unread),
  identity: { name },
});
const unseen = name => ({ identity: { name }, objects: [], coverage: [] });
const evaluateWith = (own, ...others) => {
  const evaluation = evaluate({ ...own, others }, { now: NOW });
  expect(evaluation.ruleErrors).toEqual([]);
  return evaluation;
};
const chainsOf = ({ findings }) =>
  findings.map(({ chain }) => chain.map(formatRef).join(' > '));

describe('with both clusters in view', () => {
  it.each([
    [
      'a degraded Application',
      [app(degraded)],
      badImage,
      'Application/argocd/shop',
    ],
    [
      'an Application that has not noticed',
      [app()],
      badImage,
      'Application/argocd/shop',
    ],
    [
      'a Kustomization',
      [layer(timedOut)],
      failing(deployment('web', unavailable, appliedBy(layer()))),
      'Kustomization/shop/shop',
    ],
    [
      'a HelmRelease',
      [helmRelease('shop', remote)],
      failing(deployment('web', unavailable, appliedBy(helmRelease('shop')))),
      'HelmRelease/shop/shop',
    ],
  ])('one finding leads from %s to the pod', (_, onHub, onSpoke, root) => {
    const [hub, spoke] = [cluster('hub', onHub), cluster('spoke', onSpoke)];
    const [fromHub, fromSpoke] = [
      evaluateWith(hub, spoke),
      evaluateWith(spoke, hub),
    ];
    expect(chainsOf(fromHub)).toEqual([
      `${root} > spoke:Deployment/shop/web > spoke:Pod/shop/web-1`,
    ]);
    expect(chainsOf(fromSpoke)).toEqual([
      `hub:${root} > Deployment/shop/web > Pod/shop/web-1`,
    ]);
    expect(fromHub.findings[0].summary).toBe(fromSpoke.findings[0].summary);
    expect(fromHub.findings[0].summary).toContain(
      '`shop` in cluster `hub` deploys to cluster `spoke`.',
    );
  });

  it('leaves out what has nothing to do with the cluster that is asked about', () => {
    const hub = cluster('hub', [
      app(),
      failing(deployment('own', unavailable)),
    ]);
    const spoke = cluster('spoke', [
      web(),
      failing(deployment('other', unavailable)),
    ]);
    expect(chainsOf(evaluateWith(hub, spoke))).toEqual([
      'Deployment/shop/own > Pod/shop/web-1',
    ]);
    expect(chainsOf(evaluateWith(spoke, hub))).toEqual([
      'Deployment/shop/other > Pod/shop/web-1',
    ]);
  });

  it('does not blame a namesake in the hub', () => {
    const hub = cluster('hub', [
      app(),
      failing(deployment('web', unavailable)),
    ]);
    expect(chainsOf(evaluateWith(hub, cluster('spoke', [web()])))).toEqual([
      'Deployment/shop/web > Pod/shop/web-1',
    ]);
  });
});

describe('zombies on a spoke', () => {
  const ownArgo = [application('own'), web()];
  const ownFlux = [
    kustomization('own'),
    namespace('shop'),
    deployment('web', appliedBy(layer())),
  ];
  const sibling = application('sibling', to('spoke'));
  const scanned = changes => ({
    otherRoots: { unreadKinds: [], isUnplaced: () => false, ...changes },
  });

  it('would be found without the hub', () => {
    for (const raws of [ownArgo, ownFlux])
      expect(findingsOf(raws)).toMatchObject([{ code: 'zombie.workload' }]);
  });

  it.each(
    [
      ['the hub has the Application', ownArgo, cluster('hub', [app()]), 0],
      ['the hub has the Kustomization', ownFlux, cluster('hub', [layer()]), 0],
      [
        'its destination is not known',
        ownArgo,
        cluster('hub', [application('shop', to('eu'))]),
        0,
      ],
      ['the hub was not read', ownArgo, unseen('hub'), 0],
      [
        'Applications cannot be read there',
        ownArgo,
        cluster('hub', [], ['Application']),
        0,
      ],
      [
        'Kustomizations cannot be read there',
        ownFlux,
        cluster('hub', [], ['Kustomization']),
        0,
      ],
      [
        'no cluster in view deploys here',
        [web()],
        cluster('hub', [application('own')]),
        0,
      ],
      ['the hub lacks it too', ownArgo, cluster('hub'), 1],
      [
        'its namesake deploys to the hub',
        ownArgo,
        cluster('hub', [application('shop')]),
        1,
      ],
      [
        'it has gone from a hub that deploys here',
        [web()],
        cluster('hub', [sibling]),
        1,
      ],
      [
        'it has gone from a Flux that deploys here',
        [deployment('web', appliedBy(layer()))],
        cluster('hub', [kustomization('sibling', remote)]),
        1,
      ],
      [
        'the scans know of no such root',
        ownArgo,
        unseen('hub'),
        1,
        scanned({}),
      ],
      [
        'a scan could not look',
        ownArgo,
        unseen('hub'),
        0,
        scanned({ unreadKinds: ['Application'] }),
      ],
      [
        'a scan cannot place it',
        ownArgo,
        unseen('hub'),
        0,
        scanned({ isUnplaced: () => true }),
      ],
    ].map(([name, raws, hub, count, observations]) => ({
      name,
      raws,
      hub,
      count,
      observations,
    })),
  )('are $count where $name', ({ raws, hub, count, observations }) => {
    const { findings } = evaluate(
      { ...cluster('spoke', raws), others: [hub] },
      { now: NOW, observations },
    );
    expect(findings.map(({ code }) => code)).toEqual(
      Array(count).fill('zombie.workload'),
    );
  });
});

describe('in two scans', () => {
  const options = { now: NOW };
  const scanHub = raws =>
    evaluateWith(cluster('hub', raws), unseen('spoke'), unseen('far'));
  const sharesOf = raws =>
    new Map(
      ['far', 'spoke']
        .map(
          name =>
            [
              name,
              shareWithSpoke(scanHub(raws), { name }, options, () => false),
            ] as const,
        )
        .filter(([, shared]) => shared.length > 0),
    );
  function scanSpoke(raws, shared) {
    const snapshot = {
      ...cluster('spoke', raws),
      others: [sharedPartOf({ name: 'hub' }, shared)],
    };
    const whole = evaluate(snapshot, options);
    const { dropped, ties } = takeOverFromHubs(
      whole,
      snapshot.others,
      options,
      root => shared.find(one => one.object.uid === root.uid).findingIds,
    );
    const findings = whole.findings.filter(({ id }) => !dropped.has(id));
    return {
      evaluation: { ...withoutFindings(whole, dropped), findings },
      ties,
    };
  }
  const reportIn = (evaluation, selection, clusters?) =>
    describeComponent(
      evaluation,
      selection,
      undefined,
      membersInScan(evaluation.context.graph, selection, clusters),
    );
  const byApp = { argo: { name: 'shop' } };

  it('each spoke gets its own roots, and of their parents only what leads to those', () => {
    const shares = sharesOf([
      app(),
      application('other', to('far')),
      application('local'),
      application('lost', to('nowhere')),
      parentOf('shop', 'other', 'local', 'lost'),
    ]);
    const listing = ({ object }) =>
      `${object.name}: ${(object.status.resources ?? []).map(one => one.name)}`;
    expect(
      [...shares].map(([name, shared]) => [name, shared.map(listing)]),
    ).toEqual([
      ['far', ['other: ', 'all: other']],
      ['spoke', ['shop: web', 'all: shop']],
    ]);
  });

  it.each([
    [
      'an Application is looked at again',
      app(),
      app({
        metadata: { generation: 2, resourceVersion: '2' },
        status: { reconciledAt: minutesAgo(0) },
      }),
      true,
    ],
    [
      'a Kustomization is applied again',
      layer(),
      layer({ status: { conditions: [{ type: 'Ready', status: 'Unknown' }] } }),
      true,
    ],
    ['an Application degrades', app(), app(degraded), false],
    ['a Kustomization fails', layer(), layer(notReady('BuildFailed')), false],
  ])('when %s, its share lasts: %#', (_, before, after, lasts) => {
    const [a, b] = [before, after].map(raw =>
      JSON.stringify(sharesOf([raw]).get('spoke').map(lastingPartOf)),
    );
    expect(a === b).toBe(lasts);
  });

  it('the spoke answers for the finding that the hub would make', () => {
    const [blind] = scanHub([app(degraded)]).findings;
    const shared = sharesOf([app(degraded)]).get('spoke');
    expect(shared[0].findingIds).toEqual([blind.id]);
    const { evaluation, ties } = scanSpoke(badImage, shared);
    expect(evaluation.findings).toMatchObject([{ code: 'pod.image-pull' }]);
    expect(ties.get(evaluation.findings[0].id).answersFor).toContainEqual({
      cluster: 'hub',
      id: blind.id,
    });
  });

  const train = job('train', jobComplete);
  const heldClaim = [
    trackedBy(
      'shop',
      claim('data', deletedAgo(20, 'kubernetes.io/pvc-protection')),
    ),
    train,
    pod('train-1', ownedBy(train), exited(0), { spec: mounting('data') }),
  ];
  const stalled = helmRelease(
    'shop',
    remote,
    {
      status: {
        lastAttemptedReleaseAction: 'install',
        installFailures: 1,
        history: [
          { version: 1, status: 'failed', name: 'shop', namespace: 'shop' },
        ],
      },
    },
    withConditions(
      condition('Ready', 'False', 'InstallFailed', 'context deadline exceeded'),
      condition('Stalled', 'True', 'RetriesExceeded'),
    ),
  );
  const deployedBy = root =>
    failing(deployment('web', unavailable, appliedBy(root)));

  it.each([
    ['a bad image', [app(degraded)], badImage, 'spoke pod.image-pull', []],
    [
      'a lost member',
      [app()],
      [],
      'spoke application.member-missing',
      ['reconcile hub'],
    ],
    [
      'a bad path in Git',
      [
        app(
          withConditions({
            type: 'ComparisonError',
            message: 'app path does not exist',
            lastTransitionTime: minutesAgo(30),
          }),
        ),
      ],
      [web()],
      expect.stringMatching(/^spoke application\./),
      ['reconcile hub'],
    ],
    [
      'a cascade that a claim halts',
      [
        app(deletedAgo(20, 'resources-finalizer.argocd.argoproj.io')),
        appProject('default'),
      ],
      [web(), heldClaim],
      'spoke deletion.claim-held',
      ['release-claim here'],
    ],
    [
      'a release that has used its retries',
      [stalled],
      deployedBy(stalled),
      'spoke helm-release.retries-exhausted',
      ['retry-release hub'],
    ],
    [
      'a layer that another waits for',
      [layer(timedOut), kustomization('next', waitingFor('shop'))],
      deployedBy(layer()),
      'spoke pod.image-pull',
      [],
    ],
    [
      'a failing source',
      [
        layer(
          { spec: { sourceRef: { kind: 'GitRepository', name: 'git' } } },
          notReady('ArtifactFailed', 'Source artifact not found'),
        ),
        gitRepository('git', notReady('AuthenticationFailed')),
      ],
      [],
      expect.stringMatching(/^hub source\./),
      ['reconcile here'],
    ],
  ])(
    'they make one finding of %s, as one view of both does',
    (_, onHub, onSpoke, filed, actions) => {
      const shared = sharesOf(onHub).get('spoke');
      const handed = shared.flatMap(one => one.findingIds);
      const kept = scanHub(onHub).findings.filter(
        ({ id }) => !handed.includes(id),
      );
      const taken = scanSpoke(onSpoke, shared).evaluation.findings;
      expect([
        ...kept.map(({ code }) => `hub ${code}`),
        ...taken.map(({ code }) => `spoke ${code}`),
      ]).toEqual([filed]);

      const [finding] = [...kept, ...taken];
      const [own, other] = [cluster('hub', onHub), cluster('spoke', onSpoke)];
      const joined =
        kept.length > 0 ? evaluateWith(own, other) : evaluateWith(other, own);
      expect(joined.findings).toEqual([finding]);
      expect(
        finding.actions.map(
          ({ action, target }) => `${action} ${target.cluster ?? 'here'}`,
        ),
      ).toEqual(actions);
    },
  );

  it('the spoke reports a root’s own trouble only if it is handed over', () => {
    const shared = sharesOf([app(degraded)]).get('spoke');
    expect(chainsOf(scanSpoke([web()], shared).evaluation)).toEqual([
      'hub:Application/argocd/shop',
    ]);
    const kept = shared.map(one => ({ ...one, findingIds: [] }));
    expect(scanSpoke([web()], kept).evaluation.findings).toEqual([]);
  });

  it.each([
    ['its Application', byApp, undefined, 2],
    ['the parent of its Application', { argo: { name: 'all' } }, undefined, 2],
    ['its Application, confined to the hub', byApp, ['hub'], 2],
    ['its Application, confined to the spoke', byApp, ['spoke'], 2],
    ['its Application, confined to a third cluster', byApp, ['far'], 0],
    ['a label', { id: 'shop' }, undefined, 2],
    ['a label, confined to the hub', { id: 'shop' }, ['hub'], 0],
  ])('an entity that selects %s', (_, selection, clusters, objectCount) => {
    const shared = sharesOf([app(degraded), parentOf('shop')]).get('spoke');
    const { evaluation } = scanSpoke(
      failing(web(unavailable, ofEntity('shop'))),
      shared,
    );
    const report = reportIn(evaluation, selection, clusters);
    expect(report.objectCount).toBe(objectCount);
    expect(report.findings).toHaveLength(objectCount ? 1 : 0);
  });

  it('the hub’s report names the spoke, or says which cluster to add', () => {
    expect(reportIn(scanHub([app()]), byApp)).toMatchObject({
      deploysTo: ['spoke'],
      notChecked: [],
    });
    expect(reportIn(scanHub([app(to('eu'))]), byApp)).toMatchObject({
      health: 'unknown',
      notChecked: [
        {
          needed: true,
          reason: expect.stringMatching(
            /`shop` were not checked.*`eu`.*knownAs/,
          ),
        },
      ],
    });
  });
});
