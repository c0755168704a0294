import { HealthPage } from './pages/HealthPage';
import { expect, expectAccessibleInEachTheme, test } from './support';

test('a finding’s code opens its entry, at an address that can be shared', async ({
  page,
}) => {
  const health = new HealthPage(page);
  const dialog = page.getByRole('dialog');
  await health.openTab('stuck-release');
  const link = health.findings.getByRole('link', {
    name: 'helm-release.missing-rollback-target',
  });
  await link.press('Enter', { timeout: 90_000 });
  await expect(dialog).toContainText(
    /Nothing to roll back to.+Meaning.+Causes.+Fix.+force an upgrade/s,
  );
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  await expect(link).toBeFocused();

  await link.click();
  await expectAccessibleInEachTheme(dialog, () =>
    dialog.getByText('All finding codes').click(),
  );
  await dialog.getByRole('link', { name: 'autoscaler.flapping' }).click();
  await expect(page).toHaveURL(/health\?finding-code=autoscaler\.flapping$/);
  await page.reload();
  await expect(dialog).toContainText('changed direction 3 times');
  await dialog.getByRole('button', { name: 'Close' }).click();
  await expect(page).toHaveURL(/stuck-release\/health$/);
});

test('the overview card links to the reference too', async ({ page }) => {
  const health = new HealthPage(page);
  const link = page.getByRole('link', { name: 'job.failed' });
  await health.openOverview('failed-teardown');
  await expectAccessibleInEachTheme(health.card('Health'), () =>
    link.waitFor({ timeout: 90_000 }),
  );
  await link.click();
  await expect(page.getByRole('dialog')).toContainText(/job\.failed.*Meaning/s);
});
