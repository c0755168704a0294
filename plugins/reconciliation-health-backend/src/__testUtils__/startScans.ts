import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { slimObject, watchedKinds } from 'reconciliation-health-engine';
import { readsAll } from '../access/unveil';
import { readSettings } from '../config/readSettings';
import { ClusterStore } from '../database/ClusterStore';
import { LeaseStore } from '../database/LeaseStore';
import { EntityStore } from '../entities/EntityStore';
import { HealthReader } from '../health/HealthReader';
import { readHistory } from '../history/readHistory';
import { Notifier } from '../notifications/Notifier';
import { ClusterFeed } from '../scan/ClusterFeed';
import { ClusterScanner } from '../scan/ClusterScanner';
import { RemovalLog } from '../scan/RemovalLog';
import { Neighbours } from '../scan/hubs/Neighbours';
import { RuleRegistry } from '../scan/RuleRegistry';
import { syncEntities } from './storeScan';

const coverageWithout = unread =>
  watchedKinds.map(({ group, kind }) =>
    unread.includes(kind)
      ? { group, kind, namespaces: [], reason: 'Forbidden.' }
      : { group, kind, namespaces: 'all' },
  );

/**
 * The real scanners, stores and notifier on virtual time, so that a test decides whose turn it is. `contents` gives each
 * cluster's manifests, an error, or `{ unread: [kind], objects }`; or a function of the time that gives one.
 * It may be changed between scans. Restore Jest's mocks afterwards.
 */
export async function startScans(
  db,
  { contents, entities, start = Date.now(), config = {} },
) {
  let now = start;
  jest.spyOn(Date, 'now').mockImplementation(() => now);
  jest
    .spyOn(ClusterFeed.prototype, 'observe')
    .mockImplementation(async function observe() {
      const given = contents[this.options.cluster];
      const content = typeof given === 'function' ? given(now) : given;
      if (content instanceof Error) throw content;
      const { unread = [], objects: all = unread.length > 0 ? [] : content } =
        content;
      const objects = all
        .flat()
        .map(slimObject)
        .filter(({ kind }) => !unread.includes(kind));
      const coverage = coverageWithout(unread);
      return { snapshot: { objects, coverage }, observedAt: now };
    });

  const settings = readSettings(new ConfigReader(config));
  const logger = mockServices.logger.mock();
  logger.warn.mockImplementation(text => {
    if (!/Unreachable|has taken over/.test(text)) throw new Error(text);
  });
  const clusters = new ClusterStore(db);
  for (const name of Object.keys(contents))
    await clusters.put({ name, source: 'config' });
  await clusters.markComplete();
  await syncEntities(db, entities);
  const store = new EntityStore(db);
  const known = {
    revision: await store.revision(),
    items: await store.list(),
    departed: new Map(),
  };
  const running = new Map();
  const sent = [];
  const notifications = [];
  const events = [];

  async function takeOn(cluster) {
    const leases = new LeaseStore(db, 3_600_000);
    const lease = await leases.acquire(`cluster:${cluster}`);
    const neighbours = new Neighbours({ db, settings });
    const scanner = new ClusterScanner({
      removals: new RemovalLog(db),
      cluster,
      changes: { publish() {} },
      leased: { cluster, db, leases, lease },
      logger,
      meters: { noteScan() {} },
      neighbours,
      ruleRegistry: new RuleRegistry(),
      settings,
      getEntities: () => known,
      onShared() {},
    });
    const stop = async () => {
      await scanner.stop();
      await leases.release(lease);
    };
    running.set(cluster, { scanner, neighbours, stop });
  }

  async function scan(...names) {
    for (const name of names) {
      if (!running.has(name)) await takeOn(name);
      const { scanner, neighbours } = running.get(name);
      now += 1000;
      await neighbours.refresh(await clusters.list());
      await scanner.tick();
    }
  }

  async function notify() {
    const notifier = new Notifier({
      db,
      logger,
      settings,
      events: {
        publish: async ({ eventPayload }) => events.push(eventPayload),
      },
      notifications: {
        async send({ recipients, payload }) {
          sent.push(payload.title);
          notifications.push({ to: recipients.entityRef, ...payload });
        },
      },
    });
    await notifier.run();
    await notifier.stop();
  }

  const reader = new HealthReader({
    db,
    settings,
    filter: { health: (_credentials, _entity, health) => health },
    onNewEntity() {},
  });

  return {
    scan,
    sent,
    notifications,
    events,
    settings,
    /** Each half minute, these clusters are scanned in this order, with a round of notifications after each. */
    async pass(minutes, ...names) {
      for (let half = 0; half < 2 * minutes; half++) {
        now += 30_000;
        for (const name of names) {
          await scan(name);
          await notify();
        }
      }
    },
    /** The next scan of each cluster is by a replica that remembers nothing. */
    async stop() {
      for (const { stop } of running.values()) await stop();
      running.clear();
    },
    /** The same, but the replica before it lives on, and tries once more. */
    async takeOver(name) {
      const old = running.get(name);
      running.delete(name);
      await db('leases').update({ expires_at: 0 });
      await scan(name);
      now += 1000;
      await old?.scanner.tick();
      await old?.stop();
    },
    health: name =>
      reader.read(entities.find(({ metadata }) => metadata.name === name)),
    history: async name =>
      (
        await readHistory(
          db,
          `component:default/${name}`,
          { limit: 20 },
          async () => readsAll,
        )
      ).items,
  };
}
