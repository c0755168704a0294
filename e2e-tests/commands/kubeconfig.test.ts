import { GuestClient } from '../../scripts/app/GuestClient';
import { commandTest as test, expect } from '../support';
import { expectTemplate } from '../support/expectTemplate';

test.describe.configure({ timeout: 300_000 });

// It reads the shared lab, so it cannot run beside the actions as the other tests of `start` do.
test('makes a catalog of the cluster of a kubeconfig', async ({
  start,
  lab,
}) => {
  const command = await start(['--kubeconfig', lab.kubeconfig('reader')]);
  const guest = await GuestClient.signIn(await command.ready());

  await expect
    .poll(() =>
      guest.healthOf('failed-teardown').then(
        ({ findings }) => findings,
        () => [],
      ),
    )
    .toContainEqual(
      expect.objectContaining({ code: 'job.failed', cluster: 'your-cluster' }),
    );
  const example = await guest.fetch(
    '/api/catalog/entities/by-name/component/default/no-annotation',
  );
  expect(example.status).toBe(404);
  await expectTemplate(guest);
});
