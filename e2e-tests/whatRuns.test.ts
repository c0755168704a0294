import { ActionDialog } from './pages/ActionDialog';
import { HealthPage } from './pages/HealthPage';
import {
  expect,
  expectAccessibleInEachTheme,
  expectNoSidewaysScroll,
  test,
} from './support';

test('the tree leads by keyboard from the root to a pod, on a narrow screen', async ({
  page,
}, testInfo) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const focused = health.objects.and(page.locator(':focus'));
  await page.setViewportSize({ width: 375, height: 700 });
  await health.openTab('healthy-app');

  await health.objects.filter({ hasText: /^Kustomization/ }).focus();
  await expect(focused).toHaveAttribute('aria-expanded', 'false');
  for (const kind of ['HelmRelease', 'Deployment', 'ReplicaSet', 'Pod']) {
    await page.keyboard.press('ArrowRight');
    await expect(async () => {
      await page.keyboard.press('ArrowDown');
      await expect(focused).toHaveText(new RegExp(`^${kind} `), {
        timeout: 200,
      });
    }).toPass({ intervals: [0], timeout: 10_000 });
  }
  await expect(focused).toContainText(/1 of 1 ready.*Running.*Healthy/);
  await expect(
    health.objects.filter({ hasText: /^HelmRelease/ }),
  ).toContainText('chart web-app-1.0.0');
  await expect(page.getByRole('list', { name: 'Serving path' })).toContainText(
    'Service web → Deployment web (2 of 2 ready)',
  );
  await expectNoSidewaysScroll(page);
  await page.screenshot({ path: testInfo.outputPath('narrow.png') });

  await page.keyboard.press('Enter');
  await dialog.button('Show events').press('Enter');
  await expect(dialog.root).toContainText('Scheduled');
  await page.keyboard.press('Escape');
  await expect(focused).toHaveText(/^Pod /);
  await page.keyboard.press('ArrowLeft');
  await expect(focused).toHaveText(/^ReplicaSet /);
});

test('among 2,000 objects, the failing one is in view and any other can be found', async ({
  page,
}, testInfo) => {
  const health = new HealthPage(page);
  await page.route('**/failed-teardown/objects', async route => {
    const json = await (await route.fetch()).json();
    const { objects } = json.clusters[0];
    for (let index = 0; index < 2000; index++)
      objects.push({
        ref: {
          group: '',
          kind: 'ConfigMap',
          namespace: 'failed-teardown',
          name: `settings-${index}`,
          uid: `${index}`,
        },
        health: 'healthy',
      });
    await route.fulfill({ json });
  });
  await health.openTab('failed-teardown');

  await expectAccessibleInEachTheme(health.card('What runs'), () =>
    expect(
      health.objects.filter({ hasText: /^Pod .*Degraded/ }).first(),
    ).toBeVisible(),
  );
  const shown = await health.objects.count();
  expect(shown).toBeLessThan(50);
  await page.screenshot({
    path: testInfo.outputPath('many.png'),
    fullPage: true,
  });
  await health.objects.last().press('Enter');
  await expect(health.objects).toHaveCount(shown + 100);

  await page.getByLabel('Find an object').fill('settings-1999');
  await expect(health.objects).toHaveText([/settings-1999/]);
});

test('another team’s log is withheld, with what would allow it', async ({
  page,
}) => {
  const health = new HealthPage(page);
  await health.openTab('neighbour-app');
  await health
    .finding('job.failed')
    .getByRole('button', { name: /^Logs/ })
    .click();
  await expect(new ActionDialog(page).root.getByRole('alert')).toContainText(
    'needs the permission reconciliation-health.logs.read',
  );
});

test('a lost connection is called that', async ({ page }) => {
  const health = new HealthPage(page);
  await health.openTab('failed-teardown');
  await page.route('**/api/reconciliation-health/plans', route =>
    route.abort(),
  );
  await health
    .finding('job.failed')
    .getByRole('button', { name: /^Purge/ })
    .click();
  await expect(new ActionDialog(page).root).toContainText(
    'Backstage did not answer. Check your connection.',
  );
});
