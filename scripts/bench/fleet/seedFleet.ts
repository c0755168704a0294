import pLimit from 'p-limit';
import type { KubeObject, LoneApiServer } from 'reconciliation-health-lab';
import {
  deploymentOf,
  jobOf,
  looseObjects,
  podOf,
  replicaSetOf,
  teamObjects,
} from './manifests';
import {
  type Component,
  componentsUpTo,
  hasFailedJob,
  isCrashing,
} from './naming';

type Client = LoneApiServer['client'];

/** Writes the objects, and the statuses that their controllers would. */
export async function seedFleet(client: Client, count: number): Promise<void> {
  const inTurn = pLimit(16);
  const components = componentsUpTo(count);
  const teams = components.filter(({ place }) => place === 0);
  await Promise.all(teams.map(one => inTurn(() => seedTeam(client, one))));
  await Promise.all(
    components.map(one => inTurn(() => seedComponent(client, one))),
  );
}

async function create(client: Client, { status, ...object }: KubeObject) {
  const created = await client.create(object);
  if (status) await client.saveStatus({ ...created, status });
  return created;
}

async function seedTeam(client: Client, first: Component): Promise<void> {
  for (const object of teamObjects(first)) await create(client, object);
}

async function seedComponent(client: Client, one: Component): Promise<void> {
  for (const object of looseObjects(one)) await create(client, object);

  const deployment = await create(client, deploymentOf(one));
  const owner = await create(client, replicaSetOf(one, deployment));
  const state = isCrashing(one) ? 'crashing' : 'running';
  for (const suffix of ['a', 'b'])
    await create(client, podOf(one, { owner, suffix, state }));

  const end = hasFailedJob(one) ? 'failed' : 'succeeded';
  const job = await create(client, jobOf(one, 'migrate', end));
  await create(client, podOf(one, { owner: job, suffix: 'a', state: end }));
}
