import { slimObject, watchedKinds } from 'reconciliation-health-engine';
import { component, ID } from '../__testUtils__/fixtures';
import { readEntityQuery } from '../entities/readEntityQuery';
import { scanSnapshot } from './scanSnapshot';

const job = (name, type) =>
  slimObject({
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name, namespace: 'shop', uid: name, labels: { [ID]: 'shop' } },
    status: { conditions: [{ type, status: 'True' }] },
  });
const done = job('import', 'Complete');
const read = watchedKinds.map(({ group, kind }) => ({
  group,
  kind,
  namespaces: 'all',
}));
const { query } = readEntityQuery(component('shop', { [ID]: 'shop' }), {});
const rule = check => ({ rules: [{ id: 'test', check }] });

/** The report of a quick scan after a healthy one, and whether it is the same object. */
async function rescan({ objects = [done], coverage = read, ...rest }) {
  const usual = {
    snapshot: { objects: [done], coverage: read },
    entities: [{ entityRef: 'shop', query, queryHash: 'a' }],
    previous: { findings: new Map(), reports: new Map(), retained: new Map() },
    now: Date.now(),
    knowledge: {},
    async pace() {},
  };
  const previous = await scanSnapshot(usual);
  const snapshot = { objects, coverage };
  const next = await scanSnapshot({
    ...usual,
    previous,
    snapshot,
    isQuick: true,
    ...rest,
  });
  const stored = next.reports.get('shop');
  return [stored?.report.health, stored === previous.reports.get('shop')];
}

it('keeps a healthy report whose objects are the same, but not on the schedule', async () => {
  expect(await rescan({})).toEqual(['healthy', true]);
  expect(await rescan({ isQuick: false })).toEqual(['healthy', false]);
});

it.each([
  ['a member changes', { objects: [job('import', 'Failed')] }, 'degraded'],
  ['a member comes', { objects: [done, job('new', 'Failed')] }, 'degraded'],
  ['a member goes', { objects: [] }, undefined],
  [
    'a kind is not read',
    { coverage: read.filter(({ kind }) => kind !== 'Pod') },
    'unknown',
  ],
  [
    'a finding reaches an unchanged member',
    {
      knowledge: rule(subject => ({
        code: 'a.b',
        severity: 'warning',
        subject,
        summary: 'No.',
        advice: 'No.',
      })),
    },
    'degraded',
  ],
  ['a rule fails', { knowledge: rule(() => JSON.parse('')) }, 'unknown'],
])('makes the report again when %s', async (_, change, health) => {
  expect(await rescan(change)).toEqual([health, false]);
});
