import { evaluate, refKey } from 'reconciliation-health-engine';
import { nextRetainedData } from './nextRetainedData';

const kind = { group: '', kind: 'PersistentVolume' };
const data = {
  ref: { ...kind, name: 'disk' },
  origin: { namespace: 'shop', name: 'data' },
  owners: [],
};
const kept = [{ ...data, unread: true }];

it.each([
  ['read', [{ ...kind, namespaces: 'all' }], []],
  ['forbidden', [{ ...kind, namespaces: [], reason: 'Forbidden' }], kept],
  ['not watched', [], kept],
])(
  'with the kind %s, keeps only what may still be there',
  (_, coverage, expected) => {
    const snapshot = { objects: [], coverage };
    const { context } = evaluate(snapshot, { now: new Date() });
    const next = nextRetainedData(new Map([[refKey(data.ref), data]]), context);
    expect([...next.values()]).toEqual(expected);
  },
);
