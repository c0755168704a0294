import { builder } from './objects';

const group = 'example.test';
const set = (field, value) => [{ op: 'add', path: `/spec/${field}`, value }];
const deleted = [{ field: 'phase', values: ['Deleted'] }];

export const platformApp = builder(`${group}/v1`, 'PlatformApp', {
  status: { phase: 'Active' },
});
export const dataBox = (name, ...changes) =>
  builder(`${group}/v1`, 'DataBox')(
    name,
    { status: { phase: 'Active', store: `store-${name}` } },
    ...changes,
  );
export const dataStore = builder(
  `${group}/v1`,
  'DataStore',
  { status: { phase: 'Bound', size: '12' } },
  { namespaced: false },
);

const record = {
  group,
  kind: 'DataStore',
  nameField: 'store',
  holderUidPath: '/spec/boxUid',
  sizeField: 'size',
  unbound: [{ field: 'phase', values: ['Unbound'] }],
  reserve: set('reservedFor', { namespace: '{{namespace}}', name: '{{name}}' }),
  unreserve: [{ op: 'remove', path: '/spec/reservedFor' }],
  purge: set('purge', true),
};

export const conventions = [
  {
    group,
    kind: 'PlatformApp',
    deleted,
    cooperative: { markDeleting: set('deleting', true), holdsData: false },
  },
  {
    group,
    kind: 'DataBox',
    deleted,
    cooperative: {
      markDeleting: set('deleting', true),
      holdsData: true,
      data: { retain: set('retain', true), record },
    },
  },
];
