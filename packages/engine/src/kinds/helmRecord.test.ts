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
