import { job, kinds, podScript } from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import { OverviewPage } from '../pages/OverviewPage';
import { expect, expectAccessible, test } from '../support';

const nightly = { ...kinds.job, namespace: 'healthy-app', name: 'nightly' };

test('a row leads to its cause, clears once that is fixed, and a notification says so', async ({
  page,
  lab,
}) => {
  const overview = new OverviewPage(page);
  const dialog = new ActionDialog(page);
  const row = overview.row('healthy-app');
  const manifest = job(nightly.namespace, nightly.name);
  manifest.spec.template.metadata.annotations = podScript({ 'exit-code': 1 });
  await lab.apply(manifest);
  // It keeps the operation running until the overview is open again.
  await lab.patch(nightly, { metadata: { finalizers: ['example.com/hold'] } });

  await page.goto('/notifications');
  const notification = page.getByRole('row').filter({ hasText: 'Job nightly' });
  await expect(notification).toHaveText([
    /It affects healthy-app in cluster lab/,
  ]);

  await overview.openFromSidebar();
  await overview.choose('Owner', 'team-a');
  await overview.choose('Health', 'Degraded');
  await row.getByRole('link', { name: /^Job nightly/ }).click();
  await expect(page).toHaveURL(/\/healthy-app\/health\?finding=/);
  const finding = new HealthPage(page).finding('job.failed');
  await expect(finding).toBeInViewport();
  await finding.getByRole('button', { name: /^Purge/ }).click();
  await dialog.confirm('nightly');
  await expect(dialog.status).toContainText('Step 2 of 3');
  await dialog.button('Close').click();

  await page.goBack();
  await overview.show('Operations');
  const operations = overview.card('Operations in progress');
  await expect(operations).toContainText(/Purge Job nightly\s*healthy-app/);
  await expectAccessible(operations);
  await operations.getByRole('button', { name: 'Show progress' }).click();
  await expect(dialog.status).toContainText('Running');
  await dialog.button('Close').click();

  await overview.show('Components');
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(row).toContainText(/Degraded|Delet|Progressing/);
  await lab.patch(nightly, { metadata: { finalizers: null } });
  await expect(row).toContainText(/Healthy\s*No findings/);

  await page.getByRole('link', { name: /Notifications/ }).click();
  for (const text of [
    /Purge Job nightly succeeded/,
    /Resolved: Job nightly.*failed/,
  ])
    await expect(notification.filter({ hasText: text })).toHaveCount(1);
});
