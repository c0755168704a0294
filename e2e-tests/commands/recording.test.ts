import { readFileSync } from 'node:fs';
import {
  parseRecording,
  recordingFile,
} from '../../scripts/snapshot/Recording';
import { serveRecording } from '../../scripts/snapshot/serveRecording';
import { commandTest as test, expect } from '../support';

const load = (now = new Date()) =>
  parseRecording(readFileSync(recordingFile, 'utf8'), now);

test('the recording holds no Secret and no data', () => {
  const { objects } = load();
  expect(objects.filter(({ kind }) => kind === 'Job')).not.toEqual([]);
  expect(objects.filter(({ kind, data }) => kind === 'Secret' || data)).toEqual(
    [],
  );
});

test('the recording is moved to the present', () => {
  const now = new Date('2040-01-01T00:00:00Z');
  const ages = load(now).objects.map(
    ({ metadata }) => now.getTime() - Date.parse(metadata.creationTimestamp),
  );
  expect(Math.min(...ages)).toBeGreaterThanOrEqual(0);
  expect(Math.max(...ages)).toBeLessThan(15 * 60_000);
});

test('the replay has no time at which a controller last looked', () => {
  const at = '2030-01-01T00:00:00Z';
  const status = {
    reconciledAt: at,
    history: [{ lastReconciled: at, totalReconciliations: 2 }],
  };
  const text = `${JSON.stringify({ recordedAt: at })}\n${JSON.stringify({
    status,
  })}\n`;
  expect(parseRecording(text, new Date()).objects).toEqual([
    { status: { history: [{ totalReconciliations: 2 }] } },
  ]);
});

test('the replay selects, and refuses writes and Secrets', async ({
  scope,
}) => {
  const url = await serveRecording(scope, load());
  const selected = await fetch(
    `${url}/apis/batch/v1/jobs?labelSelector=backstage.io/kubernetes-id=failed-teardown`,
  );
  const { items } = await selected.json();
  expect(new Set(items.map(job => job.metadata.namespace))).toEqual(
    new Set(['failed-teardown']),
  );

  const namespace = `${url}/api/v1/namespaces/healthy-app`;
  expect((await fetch(namespace)).status).toBe(200);
  expect((await fetch(namespace, { method: 'DELETE' })).status).toBe(405);
  expect((await fetch(`${namespace}/secrets`)).status).toBe(403);
});
