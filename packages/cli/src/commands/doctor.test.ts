import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from 'reconciliation-health-lab';
import { run } from '../__testUtils__/run';

// The first test to read a kubeconfig loads the client library.
jest.setTimeout(30_000);

const dir = mkdtempSync(join(tmpdir(), 'doctor-'));
const kubeconfig = join(dir, 'kubeconfig');
const TOKEN = 'a-token-that-must-not-be-printed';

beforeAll(async () => {
  const server = `https://127.0.0.1:${await freePort()}`;
  writeFileSync(
    kubeconfig,
    JSON.stringify({
      clusters: [{ name: 'closed', cluster: { server } }],
      users: [{ name: 'me', user: { token: TOKEN } }],
      contexts: ['a', 'b\u001b[2J'].map(name => ({
        name,
        context: { cluster: 'closed', user: 'me' },
      })),
      'current-context': 'a',
    }),
  );
});
afterAll(() => rmSync(dir, { recursive: true }));

const doctor = (args, input?) =>
  run(['doctor', '--kubeconfig', kubeconfig, ...args], input);
const entity = (annotations, name = 'shop') =>
  `apiVersion: backstage.io/v1alpha1\nkind: Component\nmetadata:\n  name: ${name}\n  annotations: ${annotations}\n`;

it('has no default kubeconfig', async () => {
  expect(await run(['doctor'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Give --kubeconfig'),
  });
});

it.each([
  [['dump.yaml'], '', '"dump.yaml" belongs to no option'],
  [['--context', 'c'], '', 'has no context "c"'],
  [['--context', 'a', '--context', 'a'], '', 'is given twice'],
  [
    ['--action-context', 'a', '--action-context', 'c'],
    '',
    'one --action-context for each',
  ],
  [['--action-kubeconfig', join(dir, 'none')], '', 'none cannot be read'],
  [['-n', 'a,b'], '', 'must name one namespace'],
  [['--timeout', '5s'], '', 'whole number of seconds'],
  [['--catalog', dir], '', 'it is a directory'],
  [['--catalog', '-'], '', 'No catalog entity in standard input'],
  [['--catalog', '-'], 'a: [', 'line 1, column 5: not valid YAML'],
  [
    ['--catalog', '-'],
    `${entity('{}')}---\nwords`,
    'document 2 is not a catalog entity',
  ],
  [
    ['--catalog', '-'],
    'kind: Component.\nmetadata: {name: a}',
    'kind must be one word',
  ],
  [['--catalog', '-'], entity('[a]'), 'must be a map'],
  [
    ['--catalog', '-'],
    'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}',
    'No catalog entity',
  ],
])('refuses %j with %j', async (args, input, message) => {
  expect(await doctor(args, input)).toEqual({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

it('says of each context that it is not reached, and calls nothing fine', async () => {
  const { exitCode, stdout } = await doctor([
    '--context',
    'a',
    '--context',
    'b\u001b[2J',
  ]);
  expect(exitCode).toBe(1);
  expect(stdout.match(/^CLUSTER .*/gm)).toEqual([
    'CLUSTER a',
    'CLUSTER b\\u001b[2J',
  ]);
  expect(stdout).toMatch(
    /cluster\.refused[^]*Fix: Check `server` in the kubeconfig/,
  );
  expect(stdout).toContain('Reached 0 of 2 clusters.');
  expect(stdout).not.toMatch(new RegExp(`OK|${TOKEN}`));
});

it('names the annotations that Backstage would refuse, and blames no entity for a cluster that is down', async () => {
  const catalog = [
    entity('{backstage.io/kubernetes-id: shop}'),
    entity('{backstage.io/kubernetes-id: 123}', 'number'),
    entity('{backstage.io/kubernetes-label-selector: "a b"}', 'selector'),
    entity('', 'plain'),
  ].join('---\n');
  const { stdout } = await doctor(['--catalog', '-', '-o', 'json'], catalog);
  expect(JSON.parse(stdout).catalog).toMatchObject({
    annotated: 3,
    gaps: [
      {
        code: 'entities.invalid',
        details: [
          expect.stringMatching(/number.*put it in quotes/),
          expect.stringMatching(/selector.*is invalid/),
        ],
      },
      { code: 'entities.not-searched' },
    ],
  });
});
