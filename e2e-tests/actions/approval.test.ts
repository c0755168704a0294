import { readFileSync } from 'node:fs';
import { kinds } from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import { OverviewPage } from '../pages/OverviewPage';
import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  inEachTheme,
  test,
} from '../support';
import { breakPreview } from '../support/brokenPreview';

const name = 'billing-app';
const web = { ...kinds.deployment, namespace: 'billing-prod', name: 'web' };

const REASON = 'Replaced by <b>billing</b> v2';
const slow = { timeout: 90_000 };

test.describe.configure({ mode: 'serial' });

let approver;
test.beforeAll(async ({ browser }) => {
  approver = await browser.newPage();
  await approver.goto('/');
  await approver.getByRole('button', { name: 'Enter as approver' }).click();
  await new OverviewPage(approver).openFromSidebar();
});
test.afterAll(() => approver.close());

const picture = (page, title) =>
  page.screenshot({ path: test.info().outputPath(`${title}.png`) });

async function request(page, look = async () => {}) {
  const dialog = new ActionDialog(page);
  await new HealthPage(page)
    .card('Deletion')
    .getByRole('button', { name: 'Decommission' })
    .click();
  await expect(dialog.root).toContainText(
    'Environment prod needs the approval of group:default/sre',
  );
  await dialog.name.fill(name);

  await dialog.root.getByLabel('Reason').fill(REASON);
  await look();
  await dialog.button('Request approval').click();
  await expect(dialog.status).toContainText(
    /Awaiting approval.*Nothing has been changed/,
  );
  await expect(dialog.button('Approve')).toHaveCount(0);
  return dialog;
}

async function review() {
  const overview = new OverviewPage(approver);
  const dialog = new ActionDialog(approver);
  await overview.show('Approvals');
  const list = overview.card('Waiting for your approval');
  await expect(list).toContainText(
    /Decommission billing-app.*Replaced by <b>billing.*environment prod.*asked for by guest/,
  );
  await expectAccessible(list);
  await picture(approver, 'list');
  await list.getByRole('button', { name: 'Review' }).click();
  await expect(dialog.root).toContainText(
    /Reason: Replaced by <b>billing.*Who depends on it.*invoices\s*Kept.*Will be removed/,
  );
  return dialog;
}

test('a broken preview does not look like a production outage', async ({
  page,
  lab,
}) => {
  const health = new HealthPage(page);
  const overview = new OverviewPage(page);
  const removePreview = await breakPreview(lab);
  const environments = health
    .card('Health')
    .getByRole('list', { name: 'Environments' })
    .getByRole('listitem');

  await health.openOverview(name);
  await expect(health.verdict).toContainText('Degraded in preview', slow);
  await expect(environments).toHaveText(['prod Healthy', 'preview Degraded']);
  await picture(page, 'card');
  await page.getByRole('link', { name: 'View details' }).click();
  await inEachTheme(page, async theme => {
    await expect(health.findings).toContainText('environment preview');
    await expect(environments).toHaveText(['prod Healthy', 'preview Degraded']);
    await expectAccessible(health.card('Health'));
    await picture(page, `tab-${theme}`);
  });

  await overview.openFromSidebar();
  await expect(overview.row(name)).toContainText(
    /prod: Healthy.*preview: Degraded/,
  );
  await overview.row(name).scrollIntoViewIfNeeded();
  await picture(page, 'overview');
  await overview.choose('Environment', 'prod');
  await expect(overview.names).toHaveText([name]);
  await expect(overview.row(name)).toContainText(/Healthy.*in prod/);
  await removePreview();
});

test('a production decommission that is rejected changes nothing', async ({
  page,
  lab,
}) => {
  const before = await lab.get(web);
  await new HealthPage(page).openTab(name);
  const asking = await request(page, () => picture(page, 'plan'));

  const deciding = await review();
  await inEachTheme(approver, async theme => {
    await expect(deciding.button('Approve')).toBeVisible();
    await expectAccessible(deciding.root);
    await picture(approver, `review-${theme}`);
  });
  await deciding.root.getByLabel('Note').fill('Finance still reads it');
  await deciding.button('Reject').click();

  await expect(asking.root).toContainText(
    /Nothing was written.*Rejected by approver.*Finance still reads it/,
  );
  await expect(asking.root.getByText('Will be removed')).toBeHidden();
  await picture(page, 'rejected');
  await deciding.button('Close').click();
  await expect(approver.getByText('No request waits for you')).toBeVisible();
  expect(await lab.get(web)).toEqual(before);
});

test('one user requests a production decommission, and another approves it', async ({
  page,
  lab,
}) => {
  const health = new HealthPage(page);
  await health.openTab(name);
  const asking = await request(page);
  await asking.button('Close').click();
  await expect(health.card('In progress')).toContainText('Awaiting approval');
  await picture(page, 'waiting');
  await page.setViewportSize({ width: 375, height: 800 });
  await health
    .card('In progress')
    .getByRole('button', { name: 'Show request' })
    .click();
  await expect(asking.button('Withdraw')).toBeInViewport();
  await expectNoSidewaysScroll(page);
  await picture(page, 'phone');
  expect(await lab.get(web)).toBeDefined();

  const deciding = await review();
  await deciding.button('Approve').click();

  for (const dialog of [deciding, asking])
    await expect(dialog.status).toContainText('The component is deleted', slow);
  await picture(approver, 'approved');
  expect(await lab.get(web)).toBeUndefined();

  await deciding.button('Close').click();
  await new OverviewPage(approver).show('Operations');
  const download = approver.waitForEvent('download');
  await approver.getByRole('button', { name: 'Export CSV' }).click();
  const rows = readFileSync(await (await download).path(), 'utf8')
    .split('\r\n')
    .filter(row => row.includes(name));
  expect(rows).toEqual([
    expect.stringMatching(/guest.*Finance still reads it.*"rejected"/),
    expect.stringMatching(
      /guest.*v2","user:default\/approver".*"succeeded".*Deployment\/billing-prod\/web.*invoices/,
    ),
  ]);
  await picture(approver, 'audit');
});

test('signing out offers the other user', async () => {
  await approver.goto('/settings');
  await approver.getByTestId('user-settings-menu').click();
  await approver.getByTestId('sign-out').click();
  await expect(
    approver.getByRole('button', { name: 'Enter as guest' }),
  ).toBeVisible();
  await picture(approver, 'sign-in');
});
