import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { job, list } from '../__testUtils__/manifests';
import { diagnoseAsJson, run } from '../__testUtils__/run';

// The first use of a kubeconfig loads the Kubernetes client, which Jest must transform.
jest.setTimeout(60_000);

const input = (...items) => JSON.stringify(list(...items));
const failed = job('migrate', 'Failed');
const complete = job('report', 'Complete', { namespace: 'blog' });
const failedRef = {
  group: 'batch',
  kind: 'Job',
  namespace: 'shop',
  name: 'migrate',
};

describe('diagnose', () => {
  it('exits 1 with a finding', async () => {
    const { exitCode, stderr, diagnosis } = await diagnoseAsJson(
      input(failed),
      '-',
    );
    expect({ exitCode, stderr }).toEqual({ exitCode: 1, stderr: '' });
    expect(diagnosis.objects).toEqual([{ ref: failedRef, health: 'degraded' }]);
    expect(diagnosis.findings).toMatchObject([
      { code: 'job.failed', chain: [failedRef] },
    ]);
    expect(diagnosis.notChecked).toContainEqual({
      kind: 'Pod',
      reason: expect.any(String),
    });
  });

  it('blames no controller for the age of a dump, unless told the time', async () => {
    const dump = input({
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'Application',
      metadata: {
        namespace: 'argocd',
        name: 'shop',
        creationTimestamp: '2020-01-01T00:00:00Z',
      },
      status: { reconciledAt: '2020-01-01T00:05:00Z' },
    });
    expect((await run(['diagnose'], dump)).exitCode).toBe(0);
    expect((await diagnoseAsJson(dump)).diagnosis.findings).toMatchObject([
      { code: 'application.controller-stopped' },
    ]);
  });

  it('exits 0 without one', async () => {
    const { exitCode, stdout } = await run(['diagnose'], input(complete));
    expect(exitCode).toBe(0);
    expect(stdout).toContain(
      'No finding at warning or above. 1 object: 1 healthy.',
    );
  });

  it('reads several files as one cluster, and names the broken one', async () => {
    const dir = mkdtempSync(join(tmpdir(), 'diagnose-'));
    const [a, b, broken] = [input(failed), input(complete), 'a: 1\n b: 2'].map(
      (text, at) => {
        writeFileSync(join(dir, `${at}.yaml`), text);
        return join(dir, `${at}.yaml`);
      },
    );
    const both = await diagnoseAsJson('', a, b);
    const refused = await diagnoseAsJson('', a, broken);
    rmSync(dir, { recursive: true });
    expect(both.diagnosis.objects).toHaveLength(2);
    expect(refused).toMatchObject({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringContaining(`${broken}, line 2, column 3`),
    });
  });

  it('lets no odd object hide the rest', async () => {
    const garbled = {
      ...complete,
      spec: 'text',
      status: { conditions: [null, 7] },
    };
    const { exitCode, stderr, diagnosis } = await diagnoseAsJson(
      input(7, { apiVersion: 'v1', kind: 'Pod' }, garbled, failed),
    );
    const reason =
      'Skipped standard input, item 2: it needs text in metadata.name.';
    expect(exitCode).toBe(1);
    expect(stderr).toContain(`warning: ${reason}`);
    expect(diagnosis.notChecked).toContainEqual({ kind: 'Pod', reason });
    expect(diagnosis.findings).toContainEqual(
      expect.objectContaining({ chain: [failedRef] }),
    );
  });

  it.each([
    ['shop', 1, ['migrate']],
    ['blog', 0, ['report']],
  ])('narrows the answer to %s', async (namespace, exitCode, names) => {
    const result = await diagnoseAsJson(
      input(failed, complete),
      '--namespace',
      namespace,
    );
    expect(result.exitCode).toBe(exitCode);
    expect(result.diagnosis.objects.map(({ ref }) => ref.name)).toEqual(names);
  });

  it.each([
    [[], 'Name a command'],
    [['heal'], 'no command "heal"'],
    [['diagnose', '--fix'], "Unknown option '--fix'"],
    [['diagnose', '--now'], 'argument missing'],
    [['diagnose', '--now', 'yesterday'], '--now must be'],
    [['diagnose', '--now', '2026-02-30T00:00:00Z'], '--now must be'],
    [['diagnose', '--now', '2026-03-01T25:00:00Z'], '--now must be'],
    [['diagnose', '--now', '2026-03-01T12:00:00'], 'with its zone'],
    [['diagnose', '--output', 'yaml'], 'text or json'],
    [['diagnose', '--namespace', ''], 'one namespace'],
    [
      ['diagnose', '--namespace', 'shpo'],
      'No object was read in namespace shpo',
    ],
    [
      ['diagnose', 'missing.yaml'],
      'Cannot read missing.yaml: there is no such file',
    ],
    [['diagnose', __dirname], 'it is a directory'],
    [['diagnose', '-', '--kubeconfig', 'missing'], 'not both'],
    [['diagnose', '--context', 'lab'], 'needs --kubeconfig'],
    [
      ['diagnose', '--kubeconfig', 'missing'],
      'The kubeconfig missing cannot be read',
    ],
  ])('exits 2 for %j', async (args, message) => {
    expect(await run(args, input(failed))).toEqual({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });

  it('does not wait for a terminal', async () => {
    const { exitCode, stderr } = await run(['diagnose'], '', {
      stdinIsTerminal: true,
    });
    expect({ exitCode, stderr }).toEqual({
      exitCode: 2,
      stderr: expect.stringContaining('Give a file'),
    });
  });

  it.each([[['--help']], [['diagnose', '--help']]])(
    'explains itself for %j',
    async args => {
      expect(await run(args)).toEqual({
        exitCode: 0,
        stdout: expect.stringContaining('Usage:'),
        stderr: '',
      });
    },
  );

  it('sends a large answer whole through a pipe', () => {
    const many = Array.from({ length: 3000 }, (_, at) =>
      job(`job-${at}`, 'Failed'),
    );
    const { status, stdout } = spawnSync(
      process.execPath,
      [
        '--import',
        'tsx',
        join(__dirname, '../index.ts'),
        'diagnose',
        '-o',
        'json',
      ],
      {
        input: input(...many),
        maxBuffer: 2 ** 28,
      },
    );
    expect(status).toBe(1);
    expect(JSON.parse(stdout.toString()).objects).toHaveLength(3000);
  });
});
