import { ConfigReader } from '@backstage/config';
import { exampleKinds } from '../__testUtils__/exampleKinds';
import { readSettings } from './readSettings';

const read = reconciliationHealth =>
  readSettings(new ConfigReader({ reconciliationHealth }));
const dataBox = () => exampleKinds().find(({ kind }) => kind === 'DataBox');

it('reads a cooperative kind, and watches its record without judging it', () => {
  const { kinds, conventions } = read({ kinds: [dataBox()] });
  expect(conventions).toEqual([dataBox()]);
  expect(kinds.map(({ kind }) => kind)).toEqual(['DataBox', 'DataStore']);
});

const set = (path, value) => kind => {
  const keys = path.split('.');
  const parent = keys.slice(0, -1).reduce((at, key) => at[key], kind);
  parent[keys.at(-1)] = value;
};
const marks = operation => set('cooperative.markDeleting', [operation]);
const record = (key, value) => set(`cooperative.data.record.${key}`, value);

it.each([
  [/kinds\[0\]\.cooperative'.*needs 'deleted'/, set('deleted', undefined)],
  [/cooperative\.holdsData/, set('cooperative.holdsData', undefined)],
  [/cooperative\.data'.*holdsData/, set('cooperative.holdsData', false)],
  [/cooperative\.retain'.*unknown key/, set('cooperative.retain', [])],
  [
    /markDeleting'.*at least one/,
    marks({ op: 'test', path: '/spec', value: 1 }),
  ],
  [/markDeleting\[0\]\.op/, marks({ op: 'move', path: '/spec/a' })],
  [/markDeleting\[0\]\.value/, marks({ op: 'add', path: '/spec/a' })],
  [
    /markDeleting\[0\]\.path.*JSON Pointer/,
    marks({ op: 'remove', path: 'spec.a' }),
  ],
  [
    /markDeleting\[0\]\.path.*metadata/,
    marks({ op: 'remove', path: '/metadata/finalizers' }),
  ],
  [/record\.group.*version/, record('group', 'example.com/v1')],
  [/record\.holderUidPath/, record('holderUidPath', 'boxUid')],
  [/record\.unbound.*at least one/, record('unbound', [])],
  [/record\.purge/, record('purge', undefined)],
  [
    /record\.reserve.*any namespace/,
    record('reserve', [{ op: 'add', path: '/spec/free', value: true }]),
  ],
])('refuses with %s', (error, change) => {
  const kind = dataBox();
  change(kind);
  expect(() => read({ kinds: [kind] })).toThrow(error);
});

it('takes only namespace names as gitOpsNamespaces', () => {
  expect(read({ gitOpsNamespaces: ['gitops'] }).gitOpsNamespaces).toEqual([
    'gitops',
  ]);
  expect(() => read({ gitOpsNamespaces: ['Git Ops'] })).toThrow(
    /reconciliationHealth\.gitOpsNamespaces/,
  );
});
