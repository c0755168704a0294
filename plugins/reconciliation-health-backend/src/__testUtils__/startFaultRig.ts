import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  connectDirectly,
  readSnapshot,
} from 'backstage-plugin-reconciliation-health-node';
import pLimit from 'p-limit';
import { evaluate } from 'reconciliation-health-engine';
import { FaultProxy, waitFor } from 'reconciliation-health-lab';
import { component, ID } from './fixtures';
import { finishedJob, ownedNamespace } from './labObjects';
import { startBackend } from './startBackend';

const PATIENCE_MS = 120_000;
const failing = { script: { 'exit-code': 1 } };
/** Backends that start at once would take each other's servers. */
const inTurn = pLimit(1);

/**
 * A backend of its own behind a proxy of its own, which watches two entities: `name`, with a failed Job, and
 * `name-calm`, which is healthy. `observer` is a way to its database that stays open.
 */
export async function startFaultRig(lab, name, options) {
  const { db, observer = db, kinds = [], catalog, token } = options;
  const calm = `${name}-calm`;
  await lab.apply([ownedNamespace(name), ownedNamespace(calm)]);
  await Promise.all([
    finishedJob(lab, name, 'broken', failing),
    finishedJob(lab, calm, 'fine'),
  ]);

  const proxy = await new FaultProxy(lab).start();

  const kubeconfig = join(lab.dir, `${name}.kubeconfig`);
  const setToken = value =>
    writeFileSync(
      kubeconfig,
      JSON.stringify({
        clusters: [
          {
            name,
            cluster: { server: proxy.url, 'insecure-skip-tls-verify': true },
          },
        ],
        users: [{ name, user: { token: value } }],
        contexts: [{ name, context: { cluster: name, user: name } }],
        'current-context': name,
      }),
    );
  setToken(token ?? lab.token('reader'));

  const backend = await inTurn(startBackend, {
    db,
    catalog,
    entities: [name, calm].map(id => component(id, { [ID]: id })),
    config: {
      reconciliationHealth: {
        schedule: { frequency: { seconds: 5 } },
        kinds,
        clusters: [{ name: 'lab', kubeconfig }],
      },
    },
  });
  const until = (entity, holds) =>
    waitFor(
      `${entity} to satisfy ${holds}`,
      async () => {
        const body = await backend.health(entity);
        if (!holds(body)) throw new Error(JSON.stringify(body));
        return body;
      },
      PATIENCE_MS,
    );
  await until(name, ({ health }) => health === 'degraded');
  await until(calm, ({ health }) => health === 'healthy');

  const shown = new Set();
  let isOver = false;
  const watching = (async () => {
    while (!isOver) {
      const answer = await backend.get(
        `/entities/component/default/${name}/health`,
      );
      const { health, findings } = await answer.json();
      if (answer.ok) shown.add(`${health} ${findings[0]?.code}`);
      await sleep(250);
    }
  })();

  async function freshFindings(namespace) {
    const connection = await connectDirectly({
      kubeconfig: lab.kubeconfig('reader'),
    });
    const snapshot = await readSnapshot(connection, { extraKinds: kinds });
    connection.close();
    return evaluate(snapshot, { now: new Date() }).findings.filter(
      ({ chain }) => chain[0].namespace === namespace,
    );
  }
  const gist = findings =>
    findings
      .map(({ id, summary }) => `${id} ${summary}`)
      .sort()
      .join('\n');

  return {
    backend,
    proxy,
    setToken,
    calmOnce: holds => until(calm, holds),
    /** Makes a Job of the calm entity fail. */
    breakCalm: () => finishedJob(lab, calm, 'meanwhile', failing),
    /** Cuts the open watches, so that the proxy's fault meets the next ones. */
    cutWatches: resource =>
      proxy.openWatches(resource).forEach(({ response }) => response.destroy()),

    /** What must hold after every fault. */
    async expectRecovery() {
      for (const entity of [name, calm]) {
        const fresh = gist(await freshFindings(entity));
        await until(
          entity,
          ({ findings, clusters: [{ stale, notChecked }] }) =>
            !stale && notChecked.length === 0 && gist(findings) === fresh,
        );
      }
      isOver = true;
      await watching;
      expect([...shown]).toEqual(['degraded job.failed']);
      expect(
        await observer('entity_findings')
          .where({ entity_ref: `component:default/${name}` })
          .pluck('resolved_at'),
      ).toEqual([null]);

      await waitFor('one watch of each resource', () => {
        const watched = proxy.openWatches().map(({ resource }) => resource);
        return (
          watched.includes('jobs') && new Set(watched).size === watched.length
        );
      });
      await backend.stop();
      await waitFor('its connections to close', () => proxy.sockets.size === 0);
    },
    async stop() {
      isOver = true;
      await watching.catch(() => {});
      await backend.stop();
      await proxy.stop();
    },
  };
}
