import { readFile } from 'node:fs/promises';
import { job, kinds, podScript } from 'reconciliation-health-lab';
import { OverviewPage } from './pages/OverviewPage';
import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  inEachTheme,
  test,
} from './support';

const api = '**/api/reconciliation-health';
const LESSER_CODE = 'workload.dangling-address';
const LESSER_WORDS = /CALLBACK_URL/;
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
      Incidents: {
        'New in the last day':
          /Job cleanup.*1 component: neighbour-app.*nobody is on it/,
        'Broken for over a week': 'None is older than a week.',
        'By team': /team-b\s*1 open/,
      },
      Causes: { Causes: /Job cleanup.*Affects 1 component\s*neighbour-app/ },
      Deletions: {
        'Stuck deletions': /zombie-app\s*Deletion blocked/,
        Zombies: 'No zombie was found',
        'Zombies with no entity': 'No zombie without an entity',
      },
      Operations: { 'Operations in progress': 'No operation' },
      Silences: { Silences: 'No silence that you may see is in force' },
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

    await page.setViewportSize({ width: 390, height: 800 });
    for (const [view, cards] of Object.entries(shown)) {
      await overview.show(view);
      for (const [card, text] of Object.entries(cards))
        await expect(overview.card(card)).toContainText(text);
      await expectNoSidewaysScroll(page);
    }
    await overview.show('Components');
    await expect(overview.row('healthy-app')).toContainText('Healthy');
    await expect(overview.row('restricted')).toHaveCount(0);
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
  await expect(overview.filter('Health')).toHaveAccessibleDescription(
    'Degraded',
  );
  await expect(overview.filter('System')).toHaveAccessibleDescription('lab');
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

test('a filter by finding shows and exports that finding, and not the worst', async ({
  page,
  guest,
}) => {
  // The finding has a grace period, which a lab that has just started is still in.
  test.slow();
  await expect
    .poll(async () => (await guest.healthOf('unschedulable-jobs')).findings, {
      timeout: 180_000,
    })
    .toContainEqual(expect.objectContaining({ code: LESSER_CODE }));
  const overview = new OverviewPage(page);
  const row = overview.row('unschedulable-jobs');
  await overview.open();
  await expect(row).toContainText('Degraded');
  await expect(row).not.toContainText(LESSER_WORDS);

  await overview.choose('Finding', LESSER_CODE);
  await expect(row).toContainText(LESSER_WORDS);
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  const csv = await readFile(await (await download).path(), 'utf8');
  expect(
    csv.split('\n').find(line => line.includes('unschedulable-jobs')),
  ).toContain(`"${LESSER_CODE}"`);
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
  const first = ['billing-app', 'failed-teardown'];
  const second = ['healthy-app', 'neighbour-app'];
  const next = page.getByRole('button', { name: 'Next page' });
  await page.setViewportSize({ width: 390, height: 500 });
  await overview.open('?sort=name');
  await expect(overview.names).toHaveText(first);
  await next.click();
  await expect(overview.names).toHaveText(second);
  await expect(overview.card('Components').getByRole('status')).toHaveText(
    /^3–4 of \d+$/,
  );
  await expect(overview.names.first()).toBeInViewport();
  await expect(overview.card('Components').locator(':focus')).toContainText(
    second[0],
  );
  await next.click();
  await expect(overview.names).toHaveText(['nothing-matched', 'old-app']);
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
