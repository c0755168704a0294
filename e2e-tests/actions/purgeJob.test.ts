import { kinds } from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import { expect, expectAccessibleInEachTheme, test } from '../support';

const namespace = 'failed-teardown';

test('running the failed Job again reports its new failure', async ({
  page,
  lab,
}) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const [before] = await lab.list({ ...kinds.job, namespace });
  await health.openTab('failed-teardown');
  await health
    .card('Jobs')
    .getByRole('button', { name: /^Run again/ })
    .click();
  await dialog.confirm('delete-package');

  await expect(dialog.status).toContainText('Failed', { timeout: 60_000 });
  await expectAccessibleInEachTheme(dialog.root, async () => {
    await expect(dialog.root).toContainText(/What went wrong.*delete-package/s);
  });
  const [after] = await lab.list({ ...kinds.job, namespace });
  expect(after.metadata.uid).not.toBe(before.metadata.uid);
});

test('purging the failed Job clears its finding, and keeps its log', async ({
  page,
  lab,
}) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  await health.openTab('failed-teardown');
  await health
    .finding('job.failed')
    .getByRole('button', { name: /^Purge/ })
    .click();
  await expect(dialog.root).toContainText(
    /Will be removed: 2 objects\s*Job\s*delete-package\s*Pod/,
  );
  await dialog.name.fill('delete-package');
  await dialog.button('Purge').dblclick();

  await expect(dialog.status).toContainText('Succeeded', { timeout: 60_000 });
  expect(await lab.list({ ...kinds.job, namespace })).toEqual([]);
  expect(await lab.list({ ...kinds.pod, namespace })).toEqual([]);
  await dialog.button('Close').click();
  await expect(health.verdict).toBeVisible();
  await expect(health.finding('job.failed')).toHaveCount(0);

  await page.reload();
  const history = health.timeline.filter({
    hasText: 'Purge Job delete-package',
  });
  await expect(history).toHaveText([
    /Succeeded · Purge Job delete-package.*started by guest/s,
  ]);
  // Either of these two may have ended first.
  for (const end of ['Resolved · Job', 'Succeeded · Purge Job'])
    await expect(health.card('Timeline')).toContainText(
      new RegExp(
        `${end} delete-package.*(First seen|Came back) · Job delete-package`,
        's',
      ),
    );
  await history.getByRole('button', { name: /^Details/ }).click();
  await expectAccessibleInEachTheme(dialog.root, async () => {
    await dialog.root.getByText(/^Log of container teardown/).click();
    await expect(
      dialog.root.getByText('Uninstalling package orders 2.7.0'),
    ).toBeVisible();
  });
});
