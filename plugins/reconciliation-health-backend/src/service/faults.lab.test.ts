import { setTimeout as sleep } from 'node:timers/promises';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import {
  answer,
  failWatch,
  kinds,
  startLab,
  waitFor,
} from 'reconciliation-health-lab';
import { breakableDatabase } from '../__testUtils__/breakableDatabase';
import { databases } from '../__testUtils__/databases';
import { component, ID } from '../__testUtils__/fixtures';
import { listen } from '../__testUtils__/listen';
import { startFaultRig } from '../__testUtils__/startFaultRig';

// The backend runs with its real timing, under which a hung watch takes a minute to notice.
jest.setTimeout(400_000);

// PostgreSQL where there is one.
const [databaseId] = databases.eachSupportedId().flat().sort();
const isUnknown = ({ health }) => health === 'unknown';
const gapIn = ({ clusters }, kind) =>
  clusters[0].notChecked.find(gap => gap.kind === kind)?.reason ?? '';

let lab;
beforeAll(async () => {
  lab = await startLab({ without: ['flux', 'argo', 'platform'] });
}, 300_000);
afterAll(() => lab?.stop());

async function withRig(name, options, cause) {
  const db = options.db ?? (await databases.init('SQLITE_3'));
  const rig = await startFaultRig(lab, name, { ...options, db });
  try {
    await cause(rig);
    await rig.expectRecovery();
  } finally {
    await rig.stop();
  }
}

async function silenceJobWatch({ proxy }) {
  const watch = await waitFor('a watch', () => proxy.openWatches('jobs')[0]);
  watch.mute();
  return watch;
}

/** A kind in a group of its own, an object of it for an entity, and a token that may read it. */
function customKind(group, id) {
  const version = (name, storage) => ({
    name,
    served: true,
    storage,
    schema: {
      openAPIV3Schema: {
        type: 'object',
        'x-kubernetes-preserve-unknown-fields': true,
      },
    },
  });
  const crd = { ...kinds.crd, name: `gears.${group}` };
  return {
    crd,
    kinds: [{ group, kind: 'Gear' }],
    token: lab.token('admin'),
    definition: {
      ...kinds.crd,
      metadata: { name: crd.name },
      spec: {
        group,
        scope: 'Namespaced',
        names: { kind: 'Gear', plural: 'gears' },
        versions: [version('v1', true), version('v2', false)],
      },
    },
    object: {
      apiVersion: `${group}/v1`,
      kind: 'Gear',
      metadata: { name: 'gear', namespace: id, labels: { [ID]: id } },
      status: { conditions: [{ type: 'Ready', status: 'True' }] },
    },
  };
}

/* eslint jest/expect-expect: ["warn", { "assertFunctionNames": ["withRig"] }] */
describe('the backend recovers, and shows nothing as healthy or resolved meanwhile, after', () => {
  it.concurrent('a stream that hangs', () =>
    withRig('hung', {}, async rig => {
      rig.proxy.fault = ({ resource }) => resource === 'jobs';
      await silenceJobWatch(rig);
      await rig.breakCalm();
      await rig.calmOnce(isUnknown);
      rig.proxy.fault = undefined;
    }),
  );

  it.concurrent(
    'an API server that is paused, which makes every roll-up stale',
    () =>
      withRig('paused', {}, async ({ backend, proxy, cutWatches }) => {
        const staleClusters = async () =>
          (await (await backend.get('/overview?owner=team-a')).json())
            .staleClusters;
        expect(await staleClusters()).toEqual([]);
        proxy.fault = () => true;
        cutWatches();
        await waitFor(
          'the notice',
          async () => (await staleClusters()).includes('lab'),
          150_000,
        );
        proxy.fault = undefined;
      }),
  );

  it.concurrent('a stream that is cut mid-object', () =>
    withRig('cut', {}, async rig => {
      const { response } = await silenceJobWatch(rig);
      await rig.breakCalm();
      response.end('{"type":"ADDED","object":{"metadata":{"na');
    }),
  );

  it.concurrent(
    'an expired watch, and an expired continuation of its list',
    () =>
      withRig('expired', {}, async rig => {
        const watch = await silenceJobWatch(rig);
        await rig.breakCalm();
        let expired = 0;
        rig.proxy.fault = exchange => {
          const { searchParams } = exchange.url;
          if (exchange.resource !== 'jobs' || exchange.verb !== 'list')
            return false;
          // The lab's Jobs would fit on one page.
          if (expired === 0) searchParams.set('limit', '1');
          return (
            searchParams.has('continue') &&
            ++expired === 1 &&
            answer(exchange, 410, 'too old')
          );
        };
        failWatch(watch, 410, 'too old resource version');
        await waitFor('the continuation', () => expired === 1);
      }),
  );

  it.concurrent('429 with Retry-After', () =>
    withRig('throttled', {}, async rig => {
      rig.proxy.fault = exchange =>
        answer(exchange, 429, 'Too many requests', { 'Retry-After': '2' });
      const from = rig.proxy.seen('watch', 'jobs').length;
      rig.cutWatches();
      await rig.breakCalm();
      await rig.calmOnce(isUnknown);
      rig.proxy.fault = undefined;
      const [first, second] = rig.proxy.seen('watch', 'jobs').slice(from);
      expect(second.at - first.at).toBeGreaterThanOrEqual(2000);
    }),
  );

  it.concurrent('a rotated token', () =>
    withRig('rotated', { token: lab.token('admin') }, async rig => {
      rig.proxy.fault = exchange =>
        exchange.headers.authorization === `Bearer ${lab.token('admin')}` &&
        answer(exchange, 401, 'Unauthorized');
      rig.cutWatches();
      await rig.breakCalm();
      const { clusters } = await rig.calmOnce(isUnknown);
      expect(clusters[0].error).toContain('401');
      rig.setToken(lab.token('reader'));
    }),
  );

  it.concurrent('RBAC that was withdrawn for one kind', async () => {
    const all = await lab.list({
      apiVersion: 'rbac.authorization.k8s.io/v1',
      kind: 'ClusterRole',
    });
    const rules = all
      .filter(({ metadata }) =>
        /^reconciliation-health-read(-cluster)?$/.test(metadata.name),
      )
      .flatMap(role => role.rules);
    const grant = granted =>
      lab.createCredential({ name: 'withdrawn', rules: granted });
    const { token } = await grant(rules);
    await withRig('withdrawn', { token }, async rig => {
      await grant(
        rules.map(rule => ({
          ...rule,
          resources: rule.resources.filter(one => one !== 'jobs'),
        })),
      );
      await waitFor('the refusal', () => {
        rig.cutWatches('jobs');
        return rig.backend.logs.some(line => line.includes('Not allowed'));
      });
      await rig.breakCalm();
      expect(gapIn(await rig.calmOnce(isUnknown), 'Job')).toContain(
        '{apiGroups: ["batch"], resources: [jobs], verbs: [list, watch]}',
      );
      await grant(rules);
    });
  });

  it.concurrent('a CRD that is installed and removed', () => {
    const gear = customKind('fleeting.example.com', 'fleeting-calm');
    const counts =
      count =>
      ({ clusters }) =>
        clusters[0].objectCount === count;
    return withRig('fleeting', gear, async rig => {
      await rig.calmOnce(counts(2));
      await lab.apply([gear.definition, gear.object]);
      await rig.calmOnce(counts(3));
      await lab.delete(gear.crd);
      await rig.calmOnce(counts(2));
      await waitFor(
        'its watch to end',
        () => rig.proxy.openWatches('gears').length === 0,
      );
    });
  });

  it.concurrent('a failing conversion webhook', async () => {
    const gear = customKind('converted.example.com', 'converted-calm');
    const webhook = await listen({ hangUp: true });
    await lab.apply(gear.definition);
    await withRig('converted', gear, async rig => {
      await lab.apply(gear.object);
      await rig.calmOnce(({ clusters }) => clusters[0].objectCount === 3);
      const clientConfig = { url: `https://127.0.0.1:${webhook.port}` };
      const convert = conversion =>
        lab.patch(gear.crd, { spec: { conversion } });
      await convert({
        strategy: 'Webhook',
        webhook: { conversionReviewVersions: ['v1'], clientConfig },
      });
      const meanwhile = await rig.calmOnce(body => gapIn(body, 'Gear'));
      expect(meanwhile.health).toBe('unknown');
      await convert({ strategy: 'None', webhook: null });
    }).finally(webhook.close);
  });

  it.concurrent('the catalog was down', () => {
    const entities = ['unlisted', 'unlisted-calm'].map(id =>
      component(id, { [ID]: id }),
    );
    let isDown = false;
    const unlessDown = method => async request => {
      if (isDown) throw new Error('The catalog is down');
      return catalogServiceMock({ entities })[method](request);
    };
    const catalog = Object.fromEntries(
      ['getEntityByRef', 'getEntitiesByRefs', 'queryEntities'].map(m => [
        m,
        unlessDown(m),
      ]),
    );
    return withRig('unlisted', { catalog }, async ({ backend, breakCalm }) => {
      isDown = true;
      await breakCalm();
      await waitFor('a sync to fail', async () => {
        await backend.syncCatalog();
        return backend.logs.some(line => line.includes('last known entities'));
      });
      for (const path of [
        '/entities/component/default/unlisted-calm/health',
        '/overview',
      ])
        expect([path, (await backend.get(path)).status]).toEqual([path, 503]);
      isDown = false;
    });
  });

  (databaseId === 'POSTGRES_15' ? it.concurrent : it.skip)(
    'the database was down',
    async () => {
      const observer = await databases.init(databaseId);
      const { db, setDown, close } = await breakableDatabase(observer);
      await withRig('unstored', { db, observer }, async rig => {
        setDown(true);
        await rig.breakCalm();
        // Longer than a lease lasts.
        await sleep(17_000);
        const path = '/entities/component/default/unstored-calm/health';
        expect((await rig.backend.get(path)).ok).toBe(false);
        setDown(false);
      }).finally(close);
    },
  );
});

describe('with the lab to itself, the backend recovers after', () => {
  it('a restart of the API server', () =>
    withRig('restarted', {}, async rig => {
      await lab.restartApiServer();
      await rig.breakCalm();
    }));
});
