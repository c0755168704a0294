import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  fluxRoot,
  kinds,
  waitFor,
  waitForCondition,
} from 'reconciliation-health-lab';
import { finishedJob, heldClaim } from '../../__testUtils__/labObjects';
import { PATIENCE_MS } from './ActingLab';
import { deployWithArgo, teardown, workloads } from './applications';
import { appOnClaim, failedInstall, rolledBackUpgrade } from './releases';
import { underApplication, underKustomization } from './sharedParents';

/*
 * The backend of commit 60cb42e wrote `operations-60cb42e.jsonl`. It started one operation on each of the clusters
 * below, and was stopped at the moment that the name's test gives. Each line has the operation's `row` and `locks`, the
 * `objects` that the row names, the `writes` that had reached the cluster, and for one that had ended, the API's
 * `answer`. The lines cannot be made again from today's code, so keep them, and these clusters, as they are.
 */
const recording = join(__dirname, '../__fixtures__/operations-60cb42e.jsonl');

const held = (lab, name) => heldClaim(lab, name, 'data').then(() => {});
const failed = (lab, name) => failedInstall(lab, name, appOnClaim(name));

/** By name, how each cluster was before its operation. One with a shared parent gives what takes it out of Git. */
export const clustersBefore = {
  async 'awaiting-git'(lab, name) {
    const [source, , root] = fluxRoot(name);
    lab.git.write(name, [...workloads(name), teardown(name)]);
    await lab.apply({
      ...source,
      metadata: { namespace: name, name: 'platform' },
    });
    const removeFromGit = await underKustomization(lab, name, [root]);
    await waitForCondition(
      lab,
      { ...kinds.kustomization, namespace: name, name },
      'Ready',
    );
    return removeFromGit;
  },
  'called-off': underApplication,
  async rerun(lab, name) {
    await finishedJob(lab, name, 'report', {
      script: { log: 'Wrote the report' },
      container: { env: [{ name: 'SETTING', value: 'only in the copy' }] },
    });
  },
  reinstall: failed,
  'retain-sent': held,
  'delete-sent': held,
  'retry-sent': failed,
  'pruning-retry-sent': rolledBackUpgrade,
  deleted: (lab, name) =>
    deployWithArgo(lab, name, [
      ...workloads(name),
      teardown(name, { log: 'Package deleted' }),
    ]),
};

const namedKinds = [
  ...Object.values(kinds).filter(
    kind => ![kinds.event, kinds.podMetrics].includes(kind),
  ),
  { apiVersion: 'apps/v1', kind: 'ReplicaSet' },
  { apiVersion: 'v1', kind: 'Endpoints' },
  { apiVersion: 'discovery.k8s.io/v1', kind: 'EndpointSlice' },
];

/** The name and UID of every object, under a key that is the same in each lab. */
async function identitiesIn(lab) {
  const lists = await Promise.all(namedKinds.map(kind => lab.list(kind)));
  return Object.fromEntries(
    lists.flat().map(({ kind, metadata, spec }) => {
      const { namespace = '', name, uid, labels, generateName } = metadata;
      const lasting =
        spec?.claimRef && `${spec.claimRef.namespace}/${spec.claimRef.name}`;
      return [
        `${kind}/${
          lasting ?? `${namespace}/${labels?.app ?? generateName ?? name}`
        }`,
        [name, uid],
      ];
    }),
  );
}

/** The recorded operations, with this lab's names and UIDs, as if their backend had stopped just now. */
export async function recordedOperationsFor(lab) {
  const identities = await identitiesIn(lab);
  const lines = readFileSync(recording, 'utf8').trim().split('\n');
  return lines.map(line => {
    const { objects, stoppedAt } = JSON.parse(line);
    const delay = Date.now() - Date.parse(stoppedAt);
    let text = line.replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, time =>
      new Date(Date.parse(time) + delay).toISOString(),
    );
    // Longest first, since a pod's name holds its owner's, and a volume's holds a UID.
    const renamings = Object.entries(objects)
      .flatMap(([key, identity]) => {
        if (!identities[key]) throw new Error(`The lab has no ${key}`);
        return identity.map((old, index) => [old, identities[key][index]]);
      })
      .sort(([a], [b]) => b.length - a.length);
    for (const [old, present] of renamings)
      text = text.replaceAll(old, present);
    return JSON.parse(text);
  });
}

/** Leaves the cluster and the database as that backend left them. */
export async function restore({ lab, db, recorder }, { row, locks, writes }) {
  const send = (method, path, body?) =>
    fetch(recorder.url + path, {
      method,
      headers: {
        authorization: `Bearer ${lab.token('actor')}`,
        'content-type': `application/json${
          method === 'PATCH' ? '-patch+json' : ''
        }`,
      },
      body: JSON.stringify(body),
    });
  for (const { method, path, body } of writes) {
    const answer = await send(method, path, body);
    if (!answer.ok) throw new Error(`${path}: ${await answer.text()}`);
    if (method === 'DELETE')
      await waitFor(
        `${path} to go`,
        async () => (await send('GET', path)).status === 404,
        PATIENCE_MS,
      );
  }
  await db('operations').insert({
    ...Object.fromEntries(
      Object.entries(row).map(([column, value]) => [
        column,
        value && typeof value === 'object' ? JSON.stringify(value) : value,
      ]),
    ),
    started_at: Date.parse(row.heading.startedAt),
  });
  for (const key of locks)
    await db('operation_locks').insert({
      object_key: key,
      operation_id: row.id,
    });
}
