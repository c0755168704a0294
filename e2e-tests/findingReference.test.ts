import { HealthPage } from './pages/HealthPage';
import { expect, test } from './support';

test('a finding’s code opens its entry, at an address that can be shared', async ({
  page,
}) => {
  const health = new HealthPage(page);
  const dialog = page.getByRole('dialog');
  await health.openTab('stuck-release');
  const link = page.getByRole('link', {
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
  await dialog.getByText('All finding codes').click();
  await dialog.getByRole('link', { name: 'autoscaler.flapping' }).click();
  await expect(page).toHaveURL(/health\?finding-code=autoscaler\.flapping$/);
  await page.reload();
  await expect(dialog).toContainText('changed direction 3 times');
  await dialog.getByRole('button', { name: 'Close' }).click();
  await expect(page).toHaveURL(/stuck-release\/health$/);
});

test('the overview card links to the reference too', async ({ page }) => {
  await new HealthPage(page).openOverview('failed-teardown');
  await page
    .getByRole('link', { name: 'job.failed' })
    .click({ timeout: 90_000 });
  await expect(page.getByRole('dialog')).toContainText(/job\.failed.*Meaning/s);
});
