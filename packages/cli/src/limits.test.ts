import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';

jest.setTimeout(180_000);

/** The real command, in a process that dies if its heap passes the cap. */
async function runCapped(heapMegabytes, args, input = []) {
  const child = spawn(
    process.execPath,
    [
      `--max-old-space-size=${heapMegabytes}`,
      '--import=tsx',
      'index.ts',
      ...args,
    ],
    { cwd: __dirname },
  );
  pipeline(Readable.from(input), child.stdin, () => {});
  const [[exitCode], ...output] = await Promise.all([
    once(child, 'exit'),
    text(child.stdout),
    text(child.stderr),
  ]);
  return { exitCode, output: output.join('') };
}

function* endless(chunk) {
  for (;;) yield chunk;
}

const aliases = Array.from(
  { length: 30 },
  (_, level) =>
    `a${level + 1}: &a${level + 1} [*a${level}, *a${level}, *a${level}]\n`,
);

it.each([
  [
    'endless input',
    () => endless(Buffer.alloc(2 ** 20, ' ')),
    'larger than 256 MiB',
  ],
  [
    'aliases that multiply',
    () => ['a0: &a0 x\n', ...aliases],
    'aliases expand too far',
  ],
  ['deep nesting', () => ['{"a":'.repeat(1e6)], 'nested over 200 levels'],
])('refuses %s within 128 MB of heap', async (_, input, words) => {
  expect(await runCapped(128, ['diagnose'], input())).toEqual({
    exitCode: 2,
    output: expect.stringContaining(words),
  });
});

it('blocks a plan whose Helm record unpacks to a gigabyte, within 256 MB of heap', async () => {
  const member = gzipSync(Buffer.alloc(2 ** 24, ' '));
  const record = Buffer.concat(Array(64).fill(member)).toString('base64');
  const metadata = { name: 'db', namespace: 'shop' };
  const objects = [
    {
      apiVersion: 'helm.toolkit.fluxcd.io/v2',
      kind: 'HelmRelease',
      metadata,
      status: { history: [{ ...metadata, version: 1, status: 'deployed' }] },
    },
    {
      apiVersion: 'v1',
      kind: 'Secret',
      type: 'helm.sh/release.v1',
      metadata: {
        name: 'sh.helm.release.v1.db.v1',
        namespace: 'shop',
        labels: { owner: 'helm', name: 'db', version: '1', status: 'deployed' },
      },
      data: { release: btoa(record) },
    },
  ];
  const args = ['plan', 'uninstall-release', '--target', 'HelmRelease/shop/db'];
  const { exitCode, output } = await runCapped(256, args, [
    JSON.stringify(objects),
  ]);
  expect([exitCode, output.replace(/\s+/g, ' ')]).toEqual([
    1,
    expect.stringContaining('unpacks to more than 64 MiB'),
  ]);
});

it('stops reading a list that never ends, within 512 MB of heap', async () => {
  let served = 0;
  const answers = {
    '/api': () => ({ versions: ['v1'] }),
    '/apis': () => ({ groups: [] }),
    '/api/v1': () => ({
      resources: [
        {
          name: 'configmaps',
          kind: 'ConfigMap',
          namespaced: true,
          verbs: ['list', 'watch'],
        },
      ],
    }),
    '/api/v1/configmaps': () => ({
      metadata: { continue: 'more' },
      items: Array.from({ length: 5000 }, () => ({
        metadata: { name: `map-${served++}`, namespace: 'shop' },
      })),
    }),
  };
  const server = createServer(({ url }, response) =>
    response.end(JSON.stringify(answers[url.split('?')[0]]?.())),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const dir = mkdtempSync(join(tmpdir(), 'limits-'));
  const cluster = {
    server: `http://127.0.0.1:${server.address().port}`,
    'insecure-skip-tls-verify': true,
  };
  writeFileSync(
    join(dir, 'kubeconfig'),
    JSON.stringify({
      clusters: [{ name: 'a', cluster }],
      users: [{ name: 'a', user: { token: 'unused' } }],
      contexts: [{ name: 'a', context: { cluster: 'a', user: 'a' } }],
      'current-context': 'a',
    }),
  );
  try {
    expect(
      await runCapped(512, [
        'diagnose',
        '--kubeconfig',
        join(dir, 'kubeconfig'),
      ]),
    ).toEqual({
      exitCode: 2,
      output: expect.stringContaining('limit of 500000 objects'),
    });
  } finally {
    server.close();
    rmSync(dir, { recursive: true });
  }
});
