import { migratedDatabase } from '../../__testUtils__/databases';
import { component, ID, SELECTOR } from '../../__testUtils__/fixtures';
import {
  appliedBy,
  childOf,
  conditionAt,
  deploymentWith,
  iso,
  jobAt,
  manifest,
  MINUTE,
  nodeAt,
  podStatuses,
  releaseAt,
} from '../../__testUtils__/manifestsAt';
import { startReaders, userNamed } from '../../__testUtils__/startReaders';
import { startScans } from '../../__testUtils__/startScans';

jest.setTimeout(60_000);

const teamOf = name => `group:default/${name}-team`;
const entities = [
  ...['cart', 'pay', 'etl'].map(name =>
    component(name, { [ID]: name }, teamOf(name)),
  ),
  component('shop', { [SELECTOR]: `${ID} in (cart,pay)` }, teamOf('shop')),
];

let db;
let scans;
let contents;
let born;

beforeEach(async () => {
  db = await migratedDatabase('SQLITE_3');
  born = Date.now() - 600 * MINUTE;
  contents = { one: [] };
  scans = await startScans(db, { contents, entities });
  await scans.scan('one');
});
afterEach(async () => {
  await scans.stop();
  jest.restoreAllMocks();
  await db.destroy();
});

/** Gives what cart's owner hears meanwhile, each title's first three words. */
async function hold(minutes, objects) {
  const from = scans.notifications.length;
  contents.one = objects;
  await scans.pass(minutes, 'one');
  return scans.notifications
    .slice(from)
    .filter(({ to }) => to === teamOf('cart'))
    .map(({ title }) => title.split(' ').slice(0, 3).join(' '))
    .sort();
}

const published = type =>
  scans.events
    .filter(one => one.type === `incident.${type}`)
    .map(({ incident }) => incident);

const app = (
  path,
  behaves = 'runs',
  { from = born, node = 'node-1', labels = {} } = {},
) =>
  deploymentWith(
    path,
    born,
    [{ born: from, node, status: podStatuses[behaves](from, Date.now()) }],
    labels,
  );
const lostNode = () => nodeAt('node-0', Date.now() - 6 * MINUTE, 'Unknown');
const onLost = { node: 'node-0' };

function unclaimed(object) {
  delete object.metadata.labels[ID];
  return object;
}

/** Its health check fails on these Deployments of cart. */
function waitingFor(names, spec = {}) {
  const message = `timeout waiting for: [${names.map(
    name => `Deployment/cart/${name} status: 'InProgress'`,
  )}]`;
  return manifest(
    'kustomize.toolkit.fluxcd.io/v1',
    'Kustomization',
    'cart/root',
    born,
    {
      spec: { interval: '10m', wait: true, ...spec },
      status: {
        observedGeneration: 1,
        inventory: {
          entries: ['web', 'api'].map(name => ({
            id: `cart_${name}_apps_Deployment`,
            v: 'v1',
          })),
        },
        conditions: [
          conditionAt(born, 'Ready', 'False', 'HealthCheckFailed', message),
        ],
      },
    },
  );
}
const managed = (name, behaves, from = born) =>
  app(`cart/${name}`, behaves, { from, labels: appliedBy(waitingFor([])) });
/** The start of a pod that is still in its grace at the next scan. */
const justNow = () => Date.now() + 25_000;

describe('a shared cause', () => {
  it('is news for the healthy workload beside a broken one, and so is that one’s next failure', async () => {
    const broken = () => app('cart/api', 'cannotPull', onLost);
    const others = () =>
      ['cart/web', 'pay/web'].map(path => app(path, 'runs', onLost));
    await hold(3, [broken(), ...others()]);
    expect(await hold(3, [lostNode(), broken(), ...others()])).toEqual([
      'Node node-0 is',
    ]);
    expect(
      published('opened').map(({ code, entityCount }) => [code, entityCount]),
    ).toEqual([
      ['pod.image-pull', 2],
      ['node.not-ready', 3],
    ]);
    expect(await hold(3, [broken(), ...others()])).toEqual([
      'Resolved: Node node-0',
    ]);
    expect(
      await hold(3, [broken(), app('cart/web', 'cannotPull', onLost)]),
    ).toEqual(['Deployment web cannot']);
  });

  it('lets a workload go that has recovered before the others', async () => {
    await hold(3, [
      lostNode(),
      app('cart/api', 'runs', onLost),
      app('cart/web', 'runs', onLost),
    ]);
    expect(
      await hold(4, [app('cart/api', 'cannotPull'), app('cart/web')]),
    ).toEqual([]);
    expect(
      await hold(3, [
        app('cart/api', 'cannotPull'),
        app('cart/web', 'cannotPull'),
      ]),
    ).toEqual(['Deployment web cannot']);
  });

  it('fuses no incidents, and is told once', async () => {
    const half = name =>
      deploymentWith(`cart/${name}`, born, [
        { born, status: podStatuses.runs(born) },
        { born, status: podStatuses.cannotPull(born, Date.now()) },
      ]);
    await hold(3, [half('a'), half('b')]);
    expect(await hold(1, [lostNode(), half('a'), half('b')])).toEqual([
      'Now critical: Node',
    ]);
    expect(await hold(3, [app('cart/a'), half('b')])).toEqual([
      'Resolved: Node node-0',
    ]);
    expect(await hold(3, [app('cart/a'), app('cart/b')])).toEqual([
      'Resolved: Deployment b',
    ]);
  });

  it('is resolved for whoever has moved away from it', async () => {
    const source = (name, status) =>
      unclaimed(
        manifest(
          'source.toolkit.fluxcd.io/v1',
          'HelmRepository',
          `flux-system/${name}`,
          born,
          {
            status: {
              observedGeneration: 1,
              conditions: [conditionAt(born, 'Ready', status, 'Failed', '404')],
            },
          },
        ),
      );
    const using = (namespace, name) =>
      releaseAt(`${namespace}/app`, born, 'ready', {
        spec: {
          chart: {
            spec: {
              chart: 'app',
              sourceRef: {
                kind: 'HelmRepository',
                namespace: 'flux-system',
                name,
              },
            },
          },
        },
      });
    const rest = [
      source('old', 'False'),
      source('new', 'True'),
      using('etl', 'old'),
    ];
    await hold(3, [...rest, using('cart', 'old')]);
    expect(await hold(3, [...rest, using('cart', 'new')])).toEqual([
      'Resolved: HelmRepository old',
    ]);
    expect(published('resolved')).toEqual([]);
  });

  it('is not resolved for one user of a route because another’s backend breaks too', async () => {
    const paths = ['etl', 'cart'].map(name => ({
      path: `/${name}`,
      backend: { service: { name, port: { number: 80 } } },
    }));
    const route = unclaimed(
      manifest('networking.k8s.io/v1', 'Ingress', 'edge/front', born, {
        spec: { rules: [{ http: { paths } }] },
        status: { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } },
      }),
    );
    const on = (name, port) =>
      [
        manifest('v1', 'Service', `edge/${name}`, born, {
          spec: { selector: { [ID]: name }, ports: [{ port }] },
        }),
        ...app(`edge/${name}`),
      ].map(one => ({
        ...one,
        metadata: { ...one.metadata, labels: { [ID]: name } },
      }));
    expect(await hold(3, [route, on('cart', 81), on('etl', 80)])).toEqual([
      'Ingress front sends',
    ]);
    expect(await hold(4, [route, on('cart', 81), on('etl', 81)])).toEqual([
      'Now critical: Ingress',
    ]);
    expect(await hold(3, [route, on('cart', 80), on('etl', 81)])).toEqual([
      'Resolved: Ingress front',
    ]);
  });
});

describe('a manager', () => {
  it('that no entity claims opens nothing between two pods', async () => {
    const root = unclaimed(waitingFor(['web']));
    await hold(3, [root, managed('web', 'cannotPull')]);
    const from = justNow();
    await hold(3, () => [root, managed('web', 'cannotPull', from)]);
    expect(published('opened')).toHaveLength(1);
  });

  it('does not keep an incident open for another of its members', async () => {
    await hold(3, [
      waitingFor(['api']),
      managed('web', 'runs'),
      managed('api', 'cannotPull'),
    ]);
    const from = justNow();
    await hold(2, () => [
      waitingFor(['api']),
      managed('web', 'runs'),
      managed('api', 'cannotPull', from),
    ]);
    await hold(3, [
      waitingFor(['web', 'api']),
      managed('web', 'cannotPull'),
      managed('api', 'cannotPull', from),
    ]);
    expect(
      await hold(3, [
        waitingFor(['web']),
        managed('web', 'cannotPull'),
        managed('api', 'runs'),
      ]),
    ).toEqual(['Resolved: Deployment api']);
  });

  it('that is suspended for a fix by hand leaves the proof to the workload', async () => {
    const suspended = waitingFor(['web'], { suspend: true });
    await hold(3, [waitingFor(['web']), managed('web', 'cannotPull')]);
    expect(await hold(3, [suspended, managed('web', 'cannotPull')])).toEqual(
      [],
    );
    expect(await hold(3, [suspended, managed('web', 'runs')])).toEqual([
      'Resolved: Deployment web',
    ]);
  });
});

describe('what goes by itself', () => {
  it.each([
    ['expires is closed without proof', 3, [], 'closed'],
    [
      'is deleted before that is resolved',
      60,
      ['Resolved: Job import'],
      'resolved',
    ],
  ])('as a failed Job that %s', async (_, minutes, told, type) => {
    const spec = { ttlSecondsAfterFinished: minutes * 60 };
    await hold(3, [{ ...jobAt('cart/import', Date.now(), 'Failed'), spec }]);
    expect(await hold(3, [])).toEqual(told);
    expect(published(type)).toHaveLength(1);
  });

  it('as runs with generated names is one incident, until a later one succeeds', async () => {
    const run = (name, outcome, at = Date.now()) => {
      const job = jobAt(`cart/${name}`, at, outcome);
      return { ...job, metadata: { ...job.metadata, generateName: 'm' } };
    };
    const old = run('m0', 'Complete', born);
    const first = run('m1', 'Failed');
    await hold(3, [old, first]);
    const second = run('m2', 'Failed');
    expect(await hold(3, [old, first, second])).toEqual([]);
    expect(await hold(3, [old, second])).toEqual([]);
    expect(await hold(3, [old, run('m3')])).toEqual([]);
    expect(await hold(3, [old, run('m3', 'Complete')])).toEqual([
      'Resolved: Job m2',
    ]);
  });

  it('as a workload that its autoscaler idles is not resolved', async () => {
    const scaler = manifest(
      'keda.sh/v1alpha1',
      'ScaledObject',
      'cart/web',
      born,
      {
        spec: { scaleTargetRef: { name: 'web' } },
        status: { conditions: [conditionAt(born, 'Ready', 'True')] },
      },
    );
    await hold(3, [scaler, app('cart/web', 'cannotPull')]);
    expect(
      await hold(5, [scaler, deploymentWith('cart/web', born, [])]),
    ).toEqual([]);
    expect(await hold(3, [scaler, app('cart/web')])).toEqual([
      'Resolved: Deployment web',
    ]);
  });
});

describe('a workload', () => {
  it('that is renamed, and fails as before, keeps its incident, which a stranger does not take', async () => {
    await hold(3, [app('cart/web', 'cannotPull')]);
    expect(await hold(4, [app('cart/web-v2', 'cannotPull')])).toEqual([]);
    expect(await hold(4, [app('cart/api', 'cannotPull')])).toEqual([
      'Deployment api cannot',
      'Resolved: Deployment web-v2',
    ]);
  });

  it('that is deleted and adopts its crashing pod again keeps its incident', async () => {
    const containers = [{ name: 'main', image: 'db' }];
    const set = manifest('apps/v1', 'StatefulSet', 'cart/db', born, {
      spec: { replicas: 1, template: { spec: { containers } } },
      status: { observedGeneration: 1, replicas: 1, updatedReplicas: 1 },
    });
    const pod = metadata =>
      manifest('v1', 'Pod', 'cart/db-0', born, {
        metadata,
        spec: { nodeName: 'node-1', containers },
        status: podStatuses.crashes(born, Date.now()),
      });
    await hold(3, () => [set, pod(childOf(set))]);
    await hold(3, () => [pod({})]);
    await hold(3, () => [set, pod(childOf(set))]);
    expect([published('opened').length, published('resolved')]).toEqual([
      1,
      [],
    ]);
  });

  it('that crashes slowly must outlast its earlier runs with a new pod', async () => {
    const RUN = 4 * MINUTE;
    const killedSince = from => now => {
      const restartCount = Math.floor((now - from) / RUN);
      const start = from + restartCount * RUN;
      const status = podStatuses.runs(start);
      const terminated = {
        exitCode: 137,
        reason: 'OOMKilled',
        startedAt: iso(start - RUN),
        finishedAt: iso(start),
      };
      if (restartCount > 0)
        Object.assign(status.containerStatuses[0], {
          restartCount,
          lastState: { terminated },
        });
      return [deploymentWith('cart/web', born, [{ born: from, status }])];
    };
    expect(await hold(8, killedSince(Date.now() - 60 * MINUTE))).toEqual([
      'Deployment web does',
    ]);
    expect(await hold(20, killedSince(Date.now()))).toEqual([]);
    expect(await hold(9, [app('cart/web')])).toEqual([
      'Resolved: Deployment web',
    ]);
  });

  it('that adds pods does not start its settle time again', async () => {
    const well = { born, status: podStatuses.runs(born) };
    await hold(3, [app('cart/web', 'cannotPull')]);
    await hold(1.5, [deploymentWith('cart/web', born, [well])]);
    const from = justNow();
    await hold(0.5, [
      deploymentWith('cart/web', born, [
        well,
        { born: from, status: podStatuses.cannotPull(from, from) },
      ]),
    ]);
    expect(
      await hold(1, [deploymentWith('cart/web', born, [well, well])]),
    ).toEqual(['Resolved: Deployment web']);
  });
});

describe('evidence that quotes a hidden entity’s object by its bare name', () => {
  async function seenOfCart(user) {
    const readers = startReaders(db, entities, {
      admin: { team: 'platform' },
      ann: { team: 'cart-team', hides: ['etl', 'shop'] },
    });
    return JSON.stringify(await readers.healthOf('cart', userNamed(user)));
  }

  function refusedByWebhook() {
    const message =
      'Internal error occurred: failed calling webhook "inject.example.com": failed to call webhook: Post "https://scorer.etl.svc:443/mutate": no endpoints available for service "scorer"';
    const status = {
      observedGeneration: 1,
      conditions: [
        conditionAt(born, 'ReplicaFailure', 'True', 'FailedCreate', message),
      ],
    };
    return [
      ...app('cart/web')
        .slice(0, 2)
        .map(one => ({ ...one, status })),
      manifest(
        'admissionregistration.k8s.io/v1',
        'MutatingWebhookConfiguration',
        'inject',
        born,
        {
          webhooks: [
            {
              name: 'inject.example.com',
              clientConfig: { service: { namespace: 'etl', name: 'scorer' } },
            },
          ],
        },
      ),
      manifest('v1', 'Service', 'etl/scorer', born, {
        spec: { selector: { [ID]: 'etl' }, ports: [{ port: 443 }] },
      }),
    ];
  }

  function refusedInSync() {
    const resources = [
      { namespace: 'cart', name: 'web' },
      { namespace: 'etl', name: 'scorer' },
    ].map(one => ({
      ...one,
      group: 'apps',
      kind: 'Deployment',
      status: 'SyncFailed',
      message: `${one.name} was refused`,
    }));
    const application = manifest(
      'argoproj.io/v1alpha1',
      'Application',
      'argocd/shop',
      born,
      {
        metadata: { labels: { [ID]: 'cart' } },
        spec: { destination: { server: 'https://kubernetes.default.svc' } },
        status: {
          reconciledAt: iso(Date.now()),
          sync: { status: 'OutOfSync' },
          health: { status: 'Healthy' },
          resources,
          operationState: {
            phase: 'Failed',
            startedAt: iso(born),
            finishedAt: iso(born),
            syncResult: { resources },
          },
        },
      },
    );
    const workloads = resources.map(({ namespace, name }) => {
      const objects = app(`${namespace}/${name}`);
      objects[0].metadata.annotations = {
        'argocd.argoproj.io/tracking-id': `shop:apps/Deployment:${namespace}/${name}`,
      };
      return objects;
    });
    return [application, ...workloads];
  }

  it.each([
    ['a webhook’s Service', refusedByWebhook, 'inject.example.com'],
    ['a sync’s second error', refusedInSync, 'web was refused'],
  ])('is left out, for %s', async (_, objects, own) => {
    await hold(3, objects());
    expect(await seenOfCart('admin')).toContain('scorer');
    expect(await seenOfCart('ann')).toContain(own);
    expect(await seenOfCart('ann')).not.toContain('scorer');
    expect(
      JSON.stringify(
        scans.notifications.filter(({ to }) => to === teamOf('cart')),
      ),
    ).not.toContain('scorer');
  });
});
