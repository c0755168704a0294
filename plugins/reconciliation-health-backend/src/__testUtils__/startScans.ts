import { mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { readsAll } from '../access/unveil';
import { readSettings } from '../config/readSettings';
import { ClusterStore } from '../database/ClusterStore';
import { LeaseStore } from '../database/LeaseStore';
import { EntityStore } from '../entities/EntityStore';
import { HealthReader } from '../health/HealthReader';
import { readHistory } from '../history/readHistory';
import { Notifier } from '../notifications/Notifier';
import { createScanHost } from '../scan/createScanHost';
import { Neighbours } from '../scan/hubs/Neighbours';
import { scanSettingsOf } from '../scan/live/ScanSettings';
import { ClusterFeed } from '../scan/scanner/ClusterFeed';
import { ClusterScanner } from '../scan/scanner/ClusterScanner';
import { standInWatcher } from './standInWatcher';
import { syncEntities } from './storeScan';

/**
 * The real scanners, stores and notifier on virtual time, so that a test decides whose turn it is. `contents` gives each
 * cluster's manifests, an error, or `{ unread: [kind], objects }`; or a function of the time that gives one.
 * It may be changed between scans. Restore Jest's mocks afterwards.
 */
export async function startScans(
  db,
  { contents, entities, start = Date.now(), config = {}, rules = [] },
) {
  let now = start;
  jest.spyOn(Date, 'now').mockImplementation(() => now);
  jest
    .spyOn(ClusterFeed.prototype, 'open')
    .mockImplementation(async function open() {
      return {
        connection: { close() {} },
        watcher: standInWatcher(() => {
          const given = contents[this.options.settings.cluster];
          return typeof given === 'function' ? given(now) : given;
        }),
      };
    });
  const settings = readSettings(new ConfigReader(config));
  const logger = mockServices.logger.mock();
  const warnings = [];
  logger.warn.mockImplementation(text => {
    if (!/Unreachable|has taken over/.test(text)) warnings.push(text);
  });
  const clusters = new ClusterStore(db);
  for (const name of Object.keys(contents))
    await clusters.put({ name, source: 'config' });
  await clusters.markComplete();
  await syncEntities(db, entities, settings);

  const running = new Map();
  const sent = [];
  const notifications = [];
  const events = [];

  async function takeOn(cluster) {
    const leases = new LeaseStore(db, 3_600_000);
    const lease = await leases.acquire(`cluster:${cluster}`);
    const neighbours = new Neighbours({ db, settings });
    const host = createScanHost({
      leased: { cluster, db, leases, lease },
      logger,
      neighbours,
      rules,
      onRound() {},
    });
    const scanner = new ClusterScanner(
      scanSettingsOf(cluster, settings, { rules, kinds: [] }),
      host,
    );
    // Only the test decides when there is a round.
    jest.spyOn(scanner.task, 'runWithin').mockImplementation(() => {});

    const stop = async () => {
      await scanner.stop();
      await leases.release(lease);
    };
    running.set(cluster, { scanner, neighbours, stop });
  }

  async function round(name, { isTick = true, isFresh = false } = {}) {
    if (!running.has(name)) await takeOn(name);
    const { scanner, neighbours } = running.get(name);
    await neighbours.refresh(await clusters.list());
    await scanner.noteNeighbours(neighbours.list());
    await scanner.noteEntities(await new EntityStore(db).revision());
    if (isFresh) scanner.endEvaluation();
    await (isTick ? scanner.tick() : scanner.task.run());
    expect(warnings.splice(0)).toEqual([]);
  }

  async function scan(...names) {
    for (const name of names) {
      now += 1000;
      await round(name);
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
    /** One round at the same time as the last. With `isFresh`, it evaluates the whole cluster anew. */
    round,
    wait: (millis: number) => (now += millis),
    logger,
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
