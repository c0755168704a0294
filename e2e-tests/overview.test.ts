import { readFile } from 'node:fs/promises';
import { job, kinds, podScript } from 'reconciliation-health-lab';
import { OverviewPage } from './pages/OverviewPage';
import { expect, expectAccessible, inEachTheme, test } from './support';

const api = '**/api/reconciliation-health';
const stray = { ...kinds.job, namespace: 'default', name: 'stray' };

test.describe('with a failed Job that no entity claims', () => {
  test.afterEach(({ lab }) => lab.delete(stray));

  test('every view shows its part, and is accessible in both themes', async ({
    page,
    lab,
  }) => {
    const overview = new OverviewPage(page);
    const manifest = job(stray.namespace, stray.name);
    manifest.metadata.labels = {};
    manifest.spec.template.metadata = {
      annotations: podScript({ 'exit-code': 1 }),
    };
    await lab.apply(manifest);
    const shown = {
      Components: {
        Totals: /1\s*Deleting/,
        Trend: /[1-9]\d* (critical|warning)/,
        Components:
          /zombie-app\s*Deletion blocked\s*Volume claim models.*(ago|just now)\s*team-a\s*lab\s*lab/,
      },
      Causes: { Causes: /Job cleanup.*Affects 1 component\s*neighbour-app/ },
      Deletions: {
        'Stuck deletions': /zombie-app\s*Deletion blocked/,
        Zombies: 'No zombie was found',
        'Zombies with no entity': 'No zombie without an entity',
      },
      Operations: { 'Operations in progress': 'No operation' },
      'Retained data': { 'Data that you own': 'No retained data was found' },
      Clusters: {
        'Scan status': /lab\s*Up to date.*gap/,
        'Findings with no entity': /job\.failed.*Job stray/,
      },
    };

    await page.goto('/');
    await overview.openFromSidebar();
    await inEachTheme(page, async () => {
      for (const [view, cards] of Object.entries(shown)) {
        await overview.show(view);
        for (const [card, text] of Object.entries(cards))
          await expect(overview.card(card)).toContainText(text);
        await expectAccessible(overview.content);
      }
    });

    await page.setViewportSize({ width: 800, height: 900 });
    await overview.show('Components');
    await expect(overview.row('healthy-app')).toContainText('Healthy');
    await expect(overview.row('restricted')).toHaveCount(0);
    expect(
      await page.evaluate(() => document.documentElement.scrollWidth),
    ).toBeLessThanOrEqual(800);
  });
});

test('filters and sorting survive a reload, and the export follows them', async ({
  page,
}) => {
  const overview = new OverviewPage(page);
  const sorted = ['unschedulable-jobs', 'stuck-release', 'failed-teardown'];
  await overview.open();
  await overview.total('Degraded').click();
  await expect(overview.row('healthy-app')).toHaveCount(0);
  await expect(overview.row('neighbour-app')).toBeVisible();
  await page.getByRole('switch', { name: 'My teams' }).press('Space');
  await expect(overview.row('neighbour-app')).toHaveCount(0);
  await overview.choose('System', 'lab');
  const byName = page.getByRole('columnheader', { name: 'Component' });
  await byName.getByRole('button').press('Enter');
  await expect(byName).toHaveAttribute('aria-sort', 'ascending');
  await page.keyboard.press('Enter');
  await expect(byName).toHaveAttribute('aria-sort', 'descending');

  await page.reload();
  await expect(overview.names).toContainText(sorted);
  await expect(overview.filter('Health')).toContainText('Degraded');
  await expect(overview.filter('System')).toContainText('lab');
  await expect(page.getByRole('switch', { name: 'My teams' })).toBeChecked();

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  const csv = await readFile(await (await download).path(), 'utf8');
  expect(csv.match(/(?<=^"component:default\/)[^"]+/gm)).toEqual(
    await overview.names.allTextContents(),
  );

  await page.getByRole('button', { name: 'Clear filters' }).click();
  await expect(overview.row('healthy-app')).toBeVisible();
  await page.getByRole('searchbox', { name: 'Name' }).fill('NEIGH');
  await expect(overview.names).toHaveText(['neighbour-app']);
  await overview.show('Causes');
  await page.getByRole('link', { name: 'Affects 1 component' }).click();
  await expect(overview.content.last()).toContainText(
    /Filtered to one cause\s*Job cleanup/,
  );
  await expect(overview.names).toHaveText(['neighbour-app']);
});

test('the page that is shown lives in the address', async ({ page }) => {
  const overview = new OverviewPage(page);
  // The example catalog would fit on one page.
  await page.route(`${api}/overview?*`, route =>
    route.continue({
      url: route
        .request()
        .url()
        .replace(/limit=\d+/, 'limit=2'),
    }),
  );
  const first = ['failed-teardown', 'healthy-app'];
  const second = ['neighbour-app', 'nothing-matched'];
  const next = page.getByRole('button', { name: 'Next page' });
  await overview.open('?sort=name');
  await expect(overview.names).toHaveText(first);
  await next.click();
  await expect(overview.names).toHaveText(second);
  await expect(next).toBeFocused();
  await next.click();
  await expect(overview.names).toHaveText(['old-app', 'shop-app']);
  await page.getByRole('button', { name: 'Previous page' }).click();
  await expect(overview.names).toHaveText(second);

  await page.reload();
  await expect(overview.names).toHaveText(second);
  await page.getByRole('button', { name: 'First page' }).click();
  await expect(overview.names).toHaveText(first);
});

test('a bad address, a failure and a refusal each say what they are', async ({
  page,
}) => {
  const overview = new OverviewPage(page);
  await overview.open('?health=<b>fine</b>&health=healthy&owner=group:');
  await expect(overview.content.getByRole('alert')).toContainText(
    'health=<b>fine</b> must be one of deleting, degraded',
  );
  await page.getByRole('button', { name: 'Leave it out' }).click();
  await expect(page).toHaveURL(/\?health=healthy&owner=group(:|%3A)$/);
  await expect(overview.card('Components')).toContainText(
    'The owner "group:" is not an entity ref.',
  );
  await expect(overview.total('Healthy')).toHaveCount(0);
  await expectAccessible(overview.content);

  await page.route(`${api}/causes?*scope=no-entity*`, route =>
    route.fulfill({
      status: 403,
      json: { error: { name: 'NotAllowedError', message: 'Not allowed' } },
    }),
  );
  await overview.show('Clusters');
  await expect(overview.card('Findings with no entity')).toContainText(
    /You may not see.*reconciliation-health\.platform\.read/,
  );
});

test('a group and a system each roll up their components', async ({ page }) => {
  const overview = new OverviewPage(page);
  const card = overview.card('Component health');
  await page.goto('/catalog/default/system/lab');
  await inEachTheme(page, async () => {
    await expect(card).toContainText(/zombie-app\s*Deletion blocked/);
    await expectAccessible(card);
  });

  // Its other component is one that the guest may not read.
  await page.goto('/catalog/default/group/team-b');
  await expect(card).toContainText(
    /0\s*Deleting\s*1\s*Degraded\s*0\s*Unknown.*0\s*Healthy\s*neighbour-app/,
  );
  await overview.total('Degraded').click();
  await expect(overview.names).toHaveText(['neighbour-app']);
  await expect(overview.filter('Owner')).toContainText('team-b');
});
