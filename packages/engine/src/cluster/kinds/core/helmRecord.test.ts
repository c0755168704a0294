import { gzipSync } from 'node:zlib';
import { readHelmRecord } from './helmRecord';

const encode = bytes => btoa(Buffer.from(bytes).toString('base64'));
const recordOf = manifest => JSON.stringify({ namespace: 'shop', manifest });

describe('readHelmRecord', () => {
  it('reads lists and empty documents, zipped or not', () => {
    const record = recordOf(
      '---\n# nothing\n---\n{apiVersion: v1, kind: List, items: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}]}',
    );
    const expected = {
      objects: [
        {
          group: 'apps',
          apiVersion: 'apps/v1',
          kind: 'Deployment',
          namespace: 'shop',
          name: 'web',
          kept: false,
        },
      ],
      hooks: [],
    };
    expect(
      [record, gzipSync(record)].map(bytes => readHelmRecord(encode(bytes))),
    ).toEqual([expected, expected]);
  });

  it.each([
    [
      'a keep policy inside a list',
      'kind: List\nitems:\n- {kind: Secret, metadata: {name: s, annotations: {helm.sh/resource-policy: keep}}}',
    ],
    [
      'an empty list',
      'kind: List\nitems:\n---\nkind: Secret\nmetadata: {name: s}',
    ],
    ['a repeated key', 'kind: Secret\nmetadata: {name: old, name: s}'],
    [
      'a merge key and an alias',
      'shared: &shared {name: s}\nkind: Secret\nmetadata: {<<: *shared}',
    ],
    [
      'binary data inside a list',
      'kind: List\nitems:\n- {kind: Secret, metadata: {name: s}, data: {k: !!binary aGk=}}',
    ],
    [
      'YAML that only Helm accepts',
      'kind: Secret\nmetadata:\n  name: s\ndata:\n  k: "v"# c\n  l: [\n]',
    ],
  ])('reads %s as Helm does', (_, manifest) => {
    expect(readHelmRecord(encode(recordOf(manifest)))).toMatchObject({
      objects: [{ name: 's', kept: false }],
    });
  });

  it('keeps a name that looks like a date', () => {
    const record = recordOf('kind: Secret\nmetadata: {name: 2026-03-01}');
    expect(readHelmRecord(encode(record))).toMatchObject({
      objects: [{ name: '2026-03-01' }],
    });
  });

  const doubling = Array.from(
    { length: 40 },
    (_, at) => `- &a${at + 1} {kind: List, items: [*a${at}, *a${at}]}`,
  ).join('\n');
  const secret = '&a0 {kind: Secret, metadata: {name: s}}';
  it.each([
    [
      'lists that keep doubling',
      recordOf(`kind: List\nitems:\n- ${secret}\n${doubling}`),
      'it cannot be decoded',
    ],
    [
      'a list that holds itself',
      recordOf('&a {kind: List, items: [*a]}'),
      'it cannot be decoded',
    ],
    [
      'thousands of aliases',
      recordOf(`kind: List\nitems: [${secret}${', *a0'.repeat(2000)}]`),
      'it cannot be decoded',
    ],
    ['broken YAML', recordOf('password: [hunter2'), 'it cannot be decoded'],
    [
      'a document without a name',
      recordOf('kind: Secret'),
      'it cannot be decoded',
    ],
    [
      'a cut archive',
      gzipSync(recordOf('kind: Secret')).subarray(0, 20),
      'it cannot be decoded',
    ],
    [
      'a huge archive',
      gzipSync(Buffer.alloc(65 * 1024 * 1024, ' ')),
      'it unpacks to more than 64 MiB',
    ],
  ])('refuses %s without quoting it', (_, bytes, error) => {
    expect(readHelmRecord(encode(bytes))).toEqual({ error });
  });
});
