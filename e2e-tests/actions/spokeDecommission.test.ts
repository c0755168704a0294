import { kinds } from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import {
  expect,
  expectAccessible,
  inEachTheme,
  spokeTest as test,
} from '../support';

const name = 'spoke-app';

test('a decommission from the hub names the cluster of each step, and counts on the spoke', async ({
  page,
  spoke,
}, testInfo) => {
  test.setTimeout(300_000);
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const offer = (action: string) =>
    health.card('Deletion').getByRole('button', { name: action });
  const list = (title: string) =>
    dialog.root
      .getByRole('list', { name: title, exact: true })
      .getByRole('listitem');
  const picture = (file: string) =>
    page.screenshot({ path: testInfo.outputPath(`${file}.png`) });

  await page.setViewportSize({ width: 1440, height: 1500 });
  await health.openTab(name);
  await inEachTheme(page, async theme => {
    await offer('Decommission').click();
    await expect(dialog.root).toContainText('clusters lab and spoke');
    await expect(list('Pause what would bring things back').first()).toHaveText(
      /sync.* · cluster lab$/,
    );
    await expect(list('Retain the data').first()).toHaveText(
      / · cluster spoke$/,
    );
    await expect(
      dialog.root.getByRole('group', { name: 'Cluster spoke' }),
    ).toContainText('uploads');
    await expectAccessible(dialog.root);
    await picture(`plan-${theme}`);
  });
  await dialog.confirm(name);

  await expect(dialog.status).toContainText(/Succeeded|Failed/, {
    timeout: 150_000,
  });
  await inEachTheme(page, async theme => {
    await expect(dialog.status).toContainText('The component is deleted');
    await expect(list('Members').first()).toHaveText(/cluster spoke.*Gone/);
    await expectAccessible(dialog.root);
    await picture(`operation-${theme}`);
  });
  await dialog.button('Close').click();

  await expect(health.card('Health')).toContainText(
    /Deleted .* by guest in clusters lab and spoke.*spoke-app\/uploads is retained/i,
  );
  await expect(offer('Finalize')).toBeVisible();
  expect(await spoke.list({ ...kinds.claim, namespace: name })).toEqual([]);
});
