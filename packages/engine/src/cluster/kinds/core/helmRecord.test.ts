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
    [
      'YAML that only Helm accepts',
      'kind: Secret\nmetadata:\n  name: s\ndata:\n  k: "v"# c\n  l: [\n]',
    ],
  ])('reads %s as Helm does', (_, manifest) => {
    expect(readHelmRecord(encode(recordOf(manifest)))).toMatchObject({
      objects: [{ name: 's', kept: false }],
    });
  });

  it.each([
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
