import { Readable } from 'node:stream';
import { dump } from 'js-yaml';
import { job, list } from '../__testUtils__/manifests';
import { readDump } from './readDump';

const read = input => readDump(['-'], Readable.from([Buffer.from(input)]));
const json = value => JSON.stringify(value, null, 2);

const jobs = [
  job('migrate', 'Failed', { message: 'größer als "}" \\' }),
  job('report', 'Complete'),
];
const [first, second] = jobs;
const yaml = dump(list(...jobs));
const untyped = jobs.map(({ metadata, spec, status }) => ({
  metadata,
  spec,
  status,
}));

describe('readDump', () => {
  it.each([
    ['a JSON list', json(list(...jobs))],
    ['a JSON array', json(jobs)],
    ['joined JSON', json(first) + json(second)],
    ['JSON lines', jobs.map(item => JSON.stringify(item)).join('\n')],
    ['JSON between separators', jobs.map(json).join('\n---\n')],
    ['flow-style YAML', dump(list(...jobs), { flowLevel: 0 })],
    ['nested lists', dump(list(list(first), list(list(second))))],
    [
      'a typed list',
      json({ apiVersion: 'batch/v1', kind: 'JobList', items: untyped }),
    ],
    [
      'several documents, some empty',
      `---\n# none\n---\n${jobs
        .map(item => dump(item))
        .join('---\n---\n')}---\n`,
    ],
    ['an empty list beside it', `kind: List\nitems: null\n---\n${yaml}`],
    ['unquoted timestamps', yaml.replace(/'(2026[^']*)'/g, '$1')],
    ['merge keys', yaml.replace(/backoffLimit: 0/g, '<<: {backoffLimit: 0}')],
    [
      'aliases',
      yaml
        .replace('spec:', 'spec: &spec')
        .replace(/spec:\n\s+backoffLimit: 0/, 'spec: *spec'),
    ],
    ['repeated objects', `${yaml}---\n${yaml}`],
    ['CRLF', yaml.replace(/\n/g, '\r\n')],
    ['a byte-order mark', `\uFEFF${json(jobs)}`],
    ['joined files with byte-order marks', `\uFEFF${yaml}---\n\uFEFF${yaml}`],
    ['UTF-16', Buffer.from(`\uFEFF${yaml.replace(/\n/g, '\r\n')}`, 'utf16le')],
    [
      'big-endian UTF-16',
      Buffer.from(`\uFEFF${json(jobs)}`, 'utf16le').swap16(),
    ],
    ['UTF-16 without a mark', Buffer.from(yaml, 'utf16le')],
  ])('reads %s like a YAML list', async (_, input) => {
    const result = await read(input);
    expect(result).toEqual(await read(yaml));
    expect(result.skipped).toEqual([]);
    expect(result.snapshot.objects).toMatchObject([
      { name: 'migrate', creationTimestamp: '2026-03-01T10:00:00Z' },
      { name: 'report' },
    ]);
  });

  const secret = 'kind: Secret\nstringData:\n  password: ';
  const doubling = Array.from(
    { length: 40 },
    (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`,
  );
  it.each([
    ['bad YAML', `${secret}hunter2: x\n`, /line 3, column 20: not valid YAML/],
    [
      'bad YAML with CRLF',
      `${secret}hunter2: x\n`.replace(/\n/g, '\r\n'),
      /line 3, column 20/,
    ],
    [
      'a value that looks like an alias',
      `${secret}*hunter2\n`,
      /line 3, .*unidentified alias\./,
    ],
    [
      'a value that looks like a tag',
      `${secret}!hunter2 x\n`,
      /line \d, .*unknown tag\./,
    ],
    [
      'files joined without a separator',
      yaml + yaml,
      /duplicated mapping key.*---/,
    ],
    [
      'bad JSON',
      '{"kind": "Secret",\n "data": hunter2}',
      /line 2, column 10: not valid JSON/,
    ],
    [
      'a bad second JSON value',
      '{"a": 1}\n{"b": "hunter2" "c": 1}',
      /line 2, column 17: .*comma expected/,
    ],
    [
      'JSON that is cut short',
      '{"items": [\n{"a": "hunter2"}',
      /line 2, column 17: not valid JSON/,
    ],
    ['deep JSON', '{"a":'.repeat(1000), /line 1, .*nested/],
    ['deep YAML', `a: ${'['.repeat(1000)}`, /line 1, .*nesting/],
    [
      'aliases that keep doubling',
      `a0: &a0 [x]\n${doubling.join('\n')}`,
      /line 2\d, .*aliases expand/,
    ],
    ['a list that holds itself', '&a {items: [*a]}', /line 1, .*alias refers/],
    ['nothing', '', /No Kubernetes object/],
    ['an empty list', json(list()), /No Kubernetes object/],
    ["kubectl's table", 'NAME READY\nhunter2 1/1\n', /not a Kubernetes object/],
  ])('refuses %s, and quotes none of it', async (_, input, message) => {
    const error = await read(input).catch(caught => caught);
    expect(error).toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
    expect(error.message).toContain('standard input');
    expect(error.message).not.toContain('hunter2');
  });

  it('refuses endless input', async () => {
    const chunk = Buffer.alloc(2 ** 20);
    async function* endless() {
      for (;;) yield chunk;
    }
    await expect(readDump(['-'], endless())).rejects.toThrow(
      'larger than 256 MiB',
    );
  });

  it.each([
    [
      json({ ...list(first), metadata: { continue: 'next' } }),
      'one page of a longer list',
    ],
    [yaml.replace('kind: List\n', ''), 'may have been cut short'],
  ])('notes a list that is not whole (%#)', async (input, note) => {
    expect((await read(input)).skipped).toEqual([
      { kind: 'List', reason: expect.stringContaining(note) },
    ]);
  });

  it('keeps the newer copy of an object, in either order', async () => {
    const copies = ['9', '10'].map(resourceVersion => ({
      ...first,
      metadata: { ...first.metadata, resourceVersion },
    }));
    for (const items of [copies, [...copies].reverse()]) {
      expect((await read(json(items))).snapshot.objects).toMatchObject([
        { resourceVersion: '10' },
      ]);
    }
  });

  it('does not let a skipped object look absent', async () => {
    const elsewhere = job('other', 'Complete', { namespace: 'blog' });
    const { snapshot } = await read(
      json([first, elsewhere, { ...second, apiVersion: undefined }]),
    );
    expect(snapshot.coverage).toMatchObject([
      { kind: 'Job', namespaces: ['blog'] },
    ]);
  });
});
