import { GuestClient } from '../../scripts/app/GuestClient';
import { commandTest as test, expect } from '../support';
import { expectTemplate } from '../support/expectTemplate';

const incidents = {
  'failed-teardown': 'job.failed',
  'zombie-app': 'deletion.claim-held',
  'stuck-release': 'helm-release.missing-rollback-target',
};

/** It does not poll: what is printed as ready has to be ready. */
async function expectIncidents(url, cluster) {
  const guest = await GuestClient.signIn(url);
  for (const [component, code] of Object.entries(incidents)) {
    const { findings } = await guest.healthOf(component);
    expect(findings).toContainEqual(expect.objectContaining({ code, cluster }));
  }
  expect(await guest.healthOf('healthy-app')).toMatchObject({
    health: 'healthy',
    findings: [],
  });
}

test.describe.configure({ timeout: 300_000 });

test('starts a lab with the incidents, and leaves nothing behind on Ctrl-C', async ({
  start,
}) => {
  const command = await start();
  await expectIncidents(await command.ready(), 'lab');
  expect(command.servers()).toEqual(
    expect.arrayContaining([
      expect.stringContaining('kube-apiserver'),
      expect.stringContaining('src/index.ts'),
    ]),
  );

  expect(await command.stop('SIGINT')).toBe(130);
  expect(command.servers()).toEqual([]);
});

test('leaves nothing behind when it is ended while starting', async ({
  start,
}) => {
  const command = await start();
  await expect.poll(() => command.servers().join()).toContain('etcd');

  expect(await command.stop('SIGTERM')).toBe(143);
  expect(command.servers()).toEqual([]);
});

test('serves the recorded snapshot, and says so', async ({ start, page }) => {
  const command = await start(['--snapshot']);
  const url = await command.ready();
  expect(command.output).toContain('recorded snapshot of the lab, read-only');
  await expectIncidents(url, 'recorded-snapshot');
  await expectTemplate(await GuestClient.signIn(url));

  await page.goto(`${url}/catalog/default/component/failed-teardown`);
  await expect(page).toHaveTitle(/Recorded snapshot/);
  await expect(page.getByText('recorded-snapshot').first()).toBeVisible();
});

test('names a busy port', async ({ start, baseURL }) => {
  const { port } = new URL(baseURL);
  const command = await start(['--port', port]);
  expect(await command.exitCode).toBe(1);
  expect(command.output).toContain(`Port ${port} is in use`);
});

for (const [args, message] of [
  [['--port', 'abc'], '--port needs a number'],
  [['--kubeconfig', 'no-such-file'], 'no-such-file'],
  [['--kubeconfig', ''], '--kubeconfig needs the path'],
  [['--context', 'other'], 'need --kubeconfig'],
]) {
  test(`refuses ${args.join(' ')}`, async ({ start }) => {
    const command = await start(args);
    expect(await command.exitCode).toBe(1);
    expect(command.output).toContain(message);
  });
}
