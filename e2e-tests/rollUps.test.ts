import { OverviewPage } from './pages/OverviewPage';
import { expect, expectAccessibleInEachTheme, test } from './support';

test('a group and a system each roll up their components', async ({ page }) => {
  const overview = new OverviewPage(page);
  const card = overview.card('Component health');
  await page.goto('/catalog/default/system/lab');
  await expectAccessibleInEachTheme(card, () =>
    expect(card).toContainText(/zombie-app\s*Deletion blocked/),
  );

  // Its other component is one that the guest may not read.
  await page.goto('/catalog/default/group/team-b');
  await expect(card).toContainText(
    /0\s*Deleting\s*1\s*Degraded\s*0\s*Unknown.*0\s*Healthy\s*neighbour-app/,
  );
  await overview.total('Degraded').click();
  await expect(overview.names).toHaveText(['neighbour-app']);
  await expect(overview.filter('Owner')).toHaveAccessibleDescription('team-b');
});

test('a group counts what its child groups own', async ({ page }) => {
  const overview = new OverviewPage(page);
  await page.goto('/catalog/default/group/product');
  await expect(overview.card('Component health')).toContainText('zombie-app');

  await overview.total('Degraded').click();
  await expect(overview.row('neighbour-app')).toBeVisible();
  await expect(overview.row('stuck-release')).toBeVisible();
  await page.getByRole('switch', { name: 'Child groups' }).press('Space');
  await expect(overview.names).toHaveCount(0);
});

// The tests share their cluster, so the backend's answer is aged on its way. A lab test pauses a real one.
for (const path of ['group/team-a', 'system/lab']) {
  test(`${path} says that its numbers are old`, async ({ page }) => {
    const card = new OverviewPage(page).card('Component health');
    await page.route('**/api/reconciliation-health/overview?*', async route => {
      const answer = await (await route.fetch()).json();
      await route.fulfill({ json: { ...answer, staleClusters: ['lab'] } });
    });
    await page.goto(`/catalog/default/${path}`);
    await expectAccessibleInEachTheme(card, () =>
      expect(card).toContainText(
        /Cluster lab has no recent scan.*may be incomplete or out of date/,
      ),
    );
  });
}
