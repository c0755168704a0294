import { startLab } from 'reconciliation-health-lab';
import { run } from '../__testUtils__/run';

jest.setTimeout(60_000);
let lab;

beforeAll(async () => {
  lab = await startLab();
  await Promise.all(
    ['failed-teardown', 'healthy-app'].map(name => lab.runScenario(name)),
  );
}, 300_000);
afterAll(() => lab?.stop());

async function diagnose(kubeconfig, ...args) {
  const result = await run([
    'diagnose',
    '--kubeconfig',
    kubeconfig,
    '-o',
    'json',
    ...args,
  ]);
  const diagnosis = result.stdout && JSON.parse(result.stdout);
  return {
    ...result,
    diagnosis,
    codes: diagnosis.findings?.map(({ code }) => code),
  };
}

describe('diagnose --kubeconfig', () => {
  it('finds the failed Job', async () => {
    const { exitCode, codes, diagnosis } = await diagnose(
      lab.kubeconfig('reader'),
    );
    expect(exitCode).toBe(1);
    expect(codes).toContain('job.failed');
    expect(diagnosis.notChecked).toEqual([]);
  });

  it('is quiet about the healthy namespace, and still reads the whole cluster', async () => {
    expect(
      await diagnose(lab.kubeconfig('reader'), '-n', 'healthy-app'),
    ).toMatchObject({ exitCode: 0, codes: [], diagnosis: { notChecked: [] } });
  });

  it('works with rights in one namespace', async () => {
    const { kubeconfig } = await lab.createCredential({
      name: 'team',
      namespace: 'failed-teardown',
      rules: [
        {
          apiGroups: ['', 'batch'],
          resources: ['pods', 'jobs'],
          verbs: ['list'],
        },
      ],
    });
    await lab.waitFor(
      'the rights to apply',
      async () =>
        (await diagnose(kubeconfig, '-n', 'failed-teardown')).exitCode !== 2,
    );
    const { codes, diagnosis } = await diagnose(
      kubeconfig,
      '-n',
      'failed-teardown',
    );
    expect(codes).toContain('job.failed');
    expect(diagnosis.notChecked).toContainEqual({
      kind: 'Node',
      reason: expect.stringContaining('Not allowed to list nodes'),
    });
    expect(await diagnose(kubeconfig)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('add --namespace'),
    });
  });
});
