import { job, list, rolledOut } from '../__testUtils__/manifests';
import { run } from '../__testUtils__/run';

const failed = job('teardown', 'Failed');
const purge = ['purge-job', '--target', 'Job/shop/teardown'];
const plan = (args, ...items) =>
  run(['plan', ...args], JSON.stringify(list(...items)));

async function planAsJson(args, ...items) {
  const { stdout, ...rest } = await plan([...args, '-o', 'json'], ...items);
  return { ...rest, ...JSON.parse(stdout) };
}

describe('plan', () => {
  it.each(['Job', 'job', 'JOB'])(
    'takes the input for the whole cluster, and the kind as %s',
    async kind => {
      expect(
        await planAsJson(
          ['purge-job', '--target', `${kind}/shop/teardown`],
          failed,
        ),
      ).toMatchObject({
        exitCode: 0,
        action: 'purge-job',
        blockers: [],
        removes: [{ kind: 'Job', namespace: 'shop', name: 'teardown' }],
      });
    },
  );

  it('prints the steps and what would go', async () => {
    const { stdout } = await plan(purge, failed);
    expect(stdout).toContain('STEPS\n  1. delete Job/shop/teardown\n');
    expect(stdout).toContain('WOULD BE REMOVED\n  Job/shop/teardown\n');
    expect(stdout).toContain('No blocker.');
  });

  it('prints a blocker in place of the steps', async () => {
    const metadata = {
      name: 'shop',
      annotations: { 'reconciliation-health/protect': 'true' },
    };
    const { exitCode, stdout } = await plan(purge, failed, {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata,
    });
    expect(exitCode).toBe(1);
    expect(stdout).toContain('BLOCKERS\n  protected\n');
    expect(stdout).not.toContain('STEPS');
  });

  it('is blocked by an entry that had to be skipped', async () => {
    expect(await planAsJson(purge, failed, { kind: 'Pod' })).toMatchObject({
      exitCode: 1,
      blockers: [
        { code: 'incomplete-read', message: expect.stringContaining('item 2') },
      ],
      steps: [],
    });
  });

  it('is blocked on a target that the action does not take', async () => {
    const volume = {
      apiVersion: 'v1',
      kind: 'PersistentVolume',
      metadata: { name: 'disk' },
    };
    expect(
      await planAsJson(
        ['purge-job', '--target', 'persistentvolume/disk'],
        volume,
      ),
    ).toMatchObject({ exitCode: 1, blockers: [{ code: 'not-applicable' }] });
  });

  it('shows what a rollback would change, and no value of a variable', async () => {
    const args = ['rollback', '--target', 'Deployment/shop/web'];
    const { exitCode, stdout } = await plan(
      args,
      ...rolledOut('web', ['web:1', 'hunter2'], ['web:2', 'hunter3']),
    );
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(
      /from `web:2` to `web:1`.*TOKEN.*STEPS\n {2}1\. patch Deployment\/shop\/web/s,
    );
    expect(stdout).not.toContain('hunter');
  });

  it('spells out control characters', async () => {
    const name = 'a\u001b[2Jb';
    const { stdout } = await plan(
      ['purge-job', '--target', `Job/shop/${name}`],
      job(name, 'Failed'),
    );
    expect(stdout).toContain('a\\u001b[2Jb');
    expect(stdout).not.toContain('\u001b');
  });

  it.each([
    ['', 'Name an action'],
    ['explode --target Job/shop/teardown', 'no action "explode"'],
    ['purge-job', 'Give --target'],
    ['restart --target Job/shop/teardown --pause', 'only with rollback'],
    ['purge-job --target teardown', 'not "teardown"'],
    ['purge-job --target Job//teardown', 'not "Job//teardown"'],
    ['purge-job --target Job/a/b/c', 'not "Job/a/b/c"'],
    ['purge-job --target Job/shop/other', 'Job/shop/other is not in the input'],
    ['purge-job --target Pod/shop/teardown', 'is not in the input'],
    ['purge-job --target Job/teardown', 'write Kind/namespace/name'],
    [
      'finalize --target Job/shop/teardown --skip-teardown',
      'only with decommission',
    ],
    [
      'purge-data --target Job/shop/teardown --to shop',
      'only with reattach-data',
    ],
    ['reattach-data --target Job/shop/teardown --to Shop', 'not "Shop"'],
    ['decommission --target Job/shop/teardown --trial-days 0', 'not "0"'],
    ['decommission --target Job/shop/teardown --trial-days 1.5', 'not "1.5"'],
    [
      'finalize --target Job/shop/teardown --trial-days 7',
      'only with decommission',
    ],
    ['decommission --target Job/shop/teardown --namespaces a,,b', 'not "a,,b"'],
    ['reattach-data --target Job/shop/teardown --to a/b/c', 'not "a/b/c"'],
    ['purge-job --target Job/shop/teardown - --kubeconfig k', 'not both'],
  ])('refuses "%s"', async (args, message) => {
    expect(await plan(args.split(' ').filter(Boolean), failed)).toEqual({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringContaining(message),
    });
  });
});
