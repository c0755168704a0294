import { addTopologyLabels, kinds } from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import { expect, test } from '../support';

const releases = { ...kinds.helmRelease, namespace: 'stuck-release' };

test('the stuck release is uninstalled and comes back Ready, across a reload', async ({
  page,
  lab,
}) => {
  test.slow();
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const [before] = await lab.list(releases);
  await health.openTab('stuck-release');
  const finding = health.finding('helm-release.missing-rollback-target');
  await finding.getByRole('button', { name: /^Uninstall/ }).click();
  await expect(dialog.root).toContainText(/Will be removed.*DaemonSet/s);
  await dialog.confirm('storage-driver');

  // The new install cannot succeed until the nodes have their labels, so the operation is sure to be running.
  await expect(page).toHaveURL(/\?operation=.+/);
  await page.reload();
  await expect(dialog.status).toContainText(/Running\s*Step \d of \d/);
  await dialog.button('Close').click();
  await health
    .card('In progress')
    .getByRole('button', { name: 'Show progress' })
    .click();
  await addTopologyLabels(lab);

  await expect(dialog.status).toContainText('Succeeded', { timeout: 90_000 });
  await expect(dialog.steps.filter({ hasNotText: /Done$/ })).toHaveCount(0);
  await dialog.button('Close').click();
  await expect(health.card('Releases')).toContainText(/storage-driver\s*Ready/);
  // New pods that crashed three times before the nodes had their labels count as recovering for a minute.
  await expect(health.verdict).toContainText('Healthy', { timeout: 90_000 });
  await expect(health.card('In progress')).toHaveCount(0);
  await expect(health.card('Timeline')).toContainText(
    /Succeeded · Uninstall and reinstall storage-driver/,
  );
  const [after] = await lab.list(releases);
  expect(after.metadata.uid).not.toBe(before.metadata.uid);
});
