import type { Page } from '@playwright/test';
import { addTopologyLabels, kinds, podScript } from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import { RetainedDataPage } from '../pages/RetainedDataPage';
import { expect, test } from '../support';
import { deployWithArgo, revisionsIn } from '../support/shipping';
import { caller, deployTwice } from '../support/twoEnvironments';
import { breakPreview } from '../support/brokenPreview';
import { imagePath } from './imagePath';

/** An operation runs only once, so the theme changes under it. That starts the page anew, and `prepare` sets it up again. */
async function shoot(page: Page, name: string, prepare: () => Promise<void>) {
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator('body')).toHaveAttribute(
      'data-theme-mode',
      colorScheme,
    );
    await prepare();
    await page.screenshot({
      path: imagePath(`${name}-${colorScheme}.png`),
      animations: 'disabled',
    });
  }
}

test('plan', async ({ page }) => {
  const health = new HealthPage(page);
  await health.openTab('zombie-app');
  await page.setViewportSize({ width: 1440, height: 1060 });
  await shoot(page, 'plan', async () => {
    await health.findings
      .getByRole('button', { name: /^Release claim/ })
      .click();
    await new ActionDialog(page).name.fill('models');
  });
});

test('progress', async ({ page, lab }) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  await health.openTab('stuck-release');
  await health.findings.getByRole('button', { name: /^Uninstall/ }).click();
  await dialog.confirm('storage-driver');
  await shoot(page, 'progress', async () => {
    await expect(dialog.steps.last()).toContainText('Running', {
      timeout: 60_000,
    });
    await expect(page.getByText('In progress')).toBeAttached();
  });

  await addTopologyLabels(lab);
  await expect(dialog.status).toContainText('Succeeded', { timeout: 60_000 });
  await dialog.button('Close').click();
  await shoot(page, 'history', async () => {
    await expect(health.verdict).toContainText('Healthy');
    await expect(health.card('Timeline')).toContainText('Succeeded');
    await health.card('Timeline').scrollIntoViewIfNeeded();
  });
});

test('decommission', async ({ page, lab }) => {
  test.setTimeout(300_000);
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const retained = new RetainedDataPage(page);
  // It holds the operation in its Remove phase while the pictures are taken.
  const service = { ...kinds.service, namespace: 'old-app', name: 'web' };
  await lab.patch(service, {
    metadata: { finalizers: ['example.com/load-balancer'] },
  });
  await health.openTab('old-app');
  await health
    .card('Deletion')
    .getByRole('button', { name: 'Decommission' })
    .click();
  await dialog.acceptUnknownEffects();
  await dialog.confirm('old-app');
  await shoot(page, 'decommission', async () => {
    await expect(
      dialog.root.getByRole('list', { name: 'Members' }),
    ).toContainText(/Service web in old-app\s*(Terminating|Blocked)/, {
      timeout: 90_000,
    });
  });

  await lab.patch(service, { metadata: { finalizers: null } });
  await expect(dialog.status).toContainText('Succeeded', { timeout: 120_000 });
  await page.goto('/retained-data');
  await shoot(page, 'retained-data', async () => {
    await expect(retained.row('old-app/')).toHaveCount(2);
    await expect(retained.operations.first()).toContainText('Succeeded');
  });
});

test('rollout', async ({ page, lab }) => {
  test.setTimeout(300_000);
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const finding = health.findings.first();
  const manifests = [revisionsIn('shop-app').good];
  const { template } = manifests[0].spec;
  const [container] = template.spec.containers;
  // Both revisions have the script, so that it is no part of what changes.
  template.metadata.annotations = podScript(
    {
      'exit-code': 1,
      'failure-log':
        'applying 0042_order_totals\nERROR: column "total" of relation "orders" already exists',
    },
    'migrate',
  );
  lab.git.write('checkout', manifests);
  await deployWithArgo(lab, 'shop-app');
  await health.openTab('shop-app');
  await expect(
    health.objects.filter({ hasText: /^Application checkout/ }),
  ).toContainText(/Synced.*Healthy/);
  await expect(health.verdict).toContainText('Healthy');

  container.image = container.image.replace(/[^:]+$/, '1.5.0');
  Object.assign(template.spec, {
    initContainers: [{ name: 'migrate', image: container.image }],
  });
  lab.git.write('checkout', manifests);
  await page.setViewportSize({ width: 1440, height: 1400 });
  await shoot(page, 'health-tab', () =>
    expect(finding).toContainText('Roll back', { timeout: 120_000 }),
  );

  await page.setViewportSize({ width: 1440, height: 800 });
  await shoot(page, 'logs', async () => {
    await finding.getByRole('button', { name: /^Logs/ }).click();
    await expect(dialog.root).toContainText('already exists');
  });
  await shoot(page, 'rollback', async () => {
    await finding.getByRole('button', { name: /^Roll back/ }).click();
    await dialog.choice(/^Pause/).click();
    await expect(dialog.button('Roll back')).toBeVisible();
  });
});

test('trial', async ({ page, lab }) => {
  test.setTimeout(300_000);
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  await deployTwice(lab, 'nothing-matched');
  await health.openTab('nothing-matched');
  await page.setViewportSize({ width: 1440, height: 1060 });
  await shoot(page, 'dependents', async () => {
    await health
      .card('Deletion')
      .getByRole('button', { name: 'Decommission' })
      .click();
    await dialog.root.getByLabel('Environment').selectOption('staging');
    await dialog.root.getByLabel('Trial').selectOption('7 days');
    await expect(dialog.root).toContainText('PRICING_URL');
  });
  await dialog.acceptUnknownEffects();
  await dialog.confirm('nothing-matched');
  await expect(dialog.status).toContainText('left', { timeout: 90_000 });
  await dialog.button('Close').click();
  await lab.apply(caller({ 'exit-code': 1 }));
  await page.setViewportSize({ width: 1440, height: 980 });
  await shoot(page, 'trial', () =>
    expect(health.card('In progress')).toContainText('Broken since', {
      timeout: 90_000,
    }),
  );
});

test('approval', async ({ browser, page, lab }) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const removePreview = await breakPreview(lab);
  await health.openTab('billing-app');
  await page.setViewportSize({ width: 1440, height: 760 });
  await shoot(page, 'environments', () =>
    expect(health.verdict).toContainText('Degraded in preview', {
      timeout: 90_000,
    }),
  );
  await removePreview();

  await health
    .card('Deletion')
    .getByRole('button', { name: 'Decommission' })
    .click();
  await dialog.root.getByLabel('Environment').selectOption('prod');
  await dialog.root
    .getByLabel('Reason')
    .fill('Invoices moved to the ledger service');
  await dialog.confirm('billing-app');
  await expect(dialog.status).toContainText('Awaiting approval');
  const approver = await browser.newPage();
  await approver.goto('/reconciliation-health?view=approvals');
  await approver.getByRole('button', { name: 'Enter as approver' }).click();
  await approver.getByRole('button', { name: 'Review' }).click();
  await shoot(approver, 'approval', () =>
    expect(new ActionDialog(approver).button('Approve')).toBeVisible(),
  );
});
