import { writeFileSync } from 'node:fs';
import { BroadcastChannel, type Worker } from 'node:worker_threads';
import { heapOfThisThread } from '../probe';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  type ClusterConnection,
  ClusterWatcher,
  connectDirectly,
  connectThroughProxy,
} from 'backstage-plugin-reconciliation-health-node';
import { waitFor } from 'reconciliation-health-lab';
import { assertScanIsRight } from '../assertScanIsRight';
import { listEverything } from '../fleet/listEverything';
import { CLUSTER_NAME, OBJECTS_PER_COMPONENT } from '../fleet/naming';
import { PluginDatabase } from '../PluginDatabase';
import type { Job, JobResult } from './Job';
import { startBareBackend } from './startBareBackend';

const POLL_MS = 20;
const TIMEOUT_MS = 600_000;

const threads = new Set<Worker>();
process.on('worker', thread => {
  threads.add(thread);
  thread.on('exit', () => threads.delete(thread));
});

async function heapInUse(): Promise<number> {
  const channel = new BroadcastChannel('weigh');
  const heaps = [heapOfThisThread()];
  channel.onmessage = ({ data }) => heaps.push(data);
  channel.postMessage('');
  await until(() => heaps.length > threads.size);
  channel.close();
  return heaps.reduce((sum, heap) => sum + heap);
}

/** Call it before the work, and what it gives right after. */
async function startWeighing(): Promise<() => Promise<JobResult>> {
  const before = await heapInUse();
  return async () => {
    const endedAt = Date.now();
    // Keeps this collection apart from the stalls of the work itself.
    await sleep(50);
    return { endedAt, heapBytes: (await heapInUse()) - before };
  };
}

/** Closer polling than `waitFor`'s, since the wait is what is measured. */
async function until(isDone: () => Promise<boolean> | boolean): Promise<void> {
  const deadline = Date.now() + TIMEOUT_MS;
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error('The cluster was not read');
    await sleep(POLL_MS);
  }
}

function assertAllRead(objects: number, { components }: Job): void {
  if (objects < components * OBJECTS_PER_COMPONENT)
    throw new Error(`Only ${objects} objects were read`);
}

async function connect(job: Job): Promise<ClusterConnection> {
  if (job.via === 'direct') return connectDirectly(job.cluster);
  const { config } = new PluginDatabase(job.database);
  const { url, token } = await startBareBackend(job, config, 'proxy-only');
  return connectThroughProxy({
    clusterName: CLUSTER_NAME,
    getBaseUrl: async () => `${url}/api/kubernetes`,
    getToken: async () => token,
  });
}

async function floor(job: Job): Promise<JobResult> {
  const connection = await connect(job);
  const finish = await startWeighing();
  const items = await listEverything(connection, job.resources);
  const result = await finish();
  assertAllRead(items.flat().length, job);
  return result;
}

async function snapshot(job: Job): Promise<JobResult> {
  const connection = await connect(job);
  const finish = await startWeighing();
  const watcher = new ClusterWatcher({ connection, onChange() {} });
  watcher.start();
  await until(() => watcher.state().synced);
  const result = await finish();
  assertAllRead(watcher.snapshot().objects.length, job);
  return result;
}

async function scan(job: Job): Promise<JobResult> {
  const database = new PluginDatabase(job.database);
  const first = await startBareBackend(job, database.config, 'no-cluster');
  await waitFor(
    'the entities',
    async () => (await database.count('claimed_ids')) === job.components,
    TIMEOUT_MS,
  );
  await first.backend.stop();

  const finish = await startWeighing();
  await startBareBackend(job, database.config, 'scanning');
  await until(() => database.isScanned());
  const result = await finish();
  await assertScanIsRight(database, job.components);
  return result;
}

/** Goes on scanning until the process is ended. */
async function follow(job: Job): Promise<JobResult> {
  writeFileSync(job.resultFile, JSON.stringify(await scan(job)));
  return new Promise(() => {});
}

export const tasks = { floor, snapshot, scan, follow };
