import { kinds } from 'reconciliation-health-lab';
import { ActionDialog } from './pages/ActionDialog';
import { HealthPage } from './pages/HealthPage';
import { expect, expectAccessibleInEachTheme, test } from './support';

const job = {
  ...kinds.job,
  namespace: 'failed-teardown',
  name: 'delete-package',
};
const protect = (value: string | null) => ({
  metadata: { annotations: { 'reconciliation-health/protect': value } },
});

test('a wrong name starts nothing, and focus returns to the action', async ({
  page,
}) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const starts: string[] = [];
  page.on('request', request => {
    if (request.method() === 'POST' && request.url().endsWith('/operations'))
      starts.push(request.url());
  });
  await health.openTab('failed-teardown');
  const purge = health
    .finding('job.failed')
    .getByRole('button', { name: /^Purge/ });
  await expectAccessibleInEachTheme(dialog.root, async () => {
    await purge.press('Enter');
    await expect(dialog.name).toBeVisible();
    await expect(
      dialog.root.getByRole('heading', { name: 'Purge Job delete-package' }),
    ).toBeFocused();

    await page.keyboard.press('Tab');
    await page.keyboard.press('Tab');
    await page.keyboard.type('failed-teardown\n');
    await expect(dialog.name).toHaveAccessibleDescription(
      'That is not the name.',
    );
    await expect(dialog.button('Purge')).toBeDisabled();
  });

  await page.keyboard.press('Escape');
  await expect(purge).toBeFocused();
  expect(starts).toEqual([]);
});

test('a protected Job has a plan that cannot be confirmed', async ({
  page,
  lab,
}) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  await lab.patch(job, protect('true'));
  try {
    await health.openTab('failed-teardown');
    await expectAccessibleInEachTheme(dialog.root, async () => {
      await health
        .card('Jobs')
        .getByRole('button', { name: 'Purge all finished' })
        .dblclick();
      await expect(dialog.root.getByRole('alert')).toContainText(
        /Blocked.*protect/s,
      );
    });
    await expect(dialog.root.getByRole('button')).toHaveText([
      'Close',
      'Plan again',
    ]);
    await expect(dialog.name).toHaveCount(0);
  } finally {
    await lab.patch(job, protect(null));
  }
  await dialog.button('Plan again').click();
  await expect(dialog.name).toBeVisible();
});

test("another team's actions say why they are not available", async ({
  page,
}) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  await health.openTab('neighbour-app');
  const finding = health.finding('job.failed');
  await expect(
    finding.getByRole('button', { name: /\(not available\)$/ }),
  ).toHaveText(['Run again', 'Purge', 'Silence']);
  await expect(page.getByRole('note')).toHaveText([/Ask team-b to act/]);
  await expect(finding).not.toContainText('permission');

  await expectAccessibleInEachTheme(dialog.root, async () => {
    await health
      .card('Jobs')
      .getByRole('button', { name: /^Purge: cleanup/ })
      .press('Enter');
    await expect(dialog.root).toContainText(
      /not available.*What would enable it/s,
    );
  });
  await expect(dialog.root).toContainText(
    'reconciliation-health.action.purge-job',
  );
  await expect(dialog.root.getByRole('button')).toHaveText(['Close']);

  await page.keyboard.press('Escape');
  await finding.getByRole('button', { name: /^Silence/ }).press('Enter');
  await expect(dialog.root).toContainText(
    /You may not silence.*owners or an admin/s,
  );
  await expect(dialog.root.getByRole('button')).toHaveText(['Close']);
});

test('a plan with a volume fits a small window', async ({ page }) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  await page.setViewportSize({ width: 800, height: 600 });
  await health.openTab('zombie-app');
  await expectAccessibleInEachTheme(dialog.root, async () => {
    await health.findings
      .getByRole('button', { name: /^Release claim/ })
      .click();
    await expect(dialog.root).toContainText(/Data\s*models\s*Kept/);
  });
  await expect(dialog.name).toBeInViewport({ ratio: 1 });
  await expect(dialog.button('Release claim')).toBeInViewport({ ratio: 1 });
  const details = dialog.root.getByRole('group', { name: 'Details' });
  expect(await details.evaluate(e => e.scrollWidth - e.clientWidth)).toBe(0);
});
