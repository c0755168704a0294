import { judgeSetup } from 'reconciliation-health-engine';
import { OverviewPage } from './pages/OverviewPage';
import {
  expect,
  expectAccessible,
  expectNoSidewaysScroll,
  inEachTheme,
  test,
} from './support';

const api = '**/api/reconciliation-health';

test('the set-up says what works in the lab, while another cluster keeps it waiting', async ({
  page,
}) => {
  const overview = new OverviewPage(page);
  const check = (card: string, name: string) =>
    overview.card(card).getByRole('listitem', { name, exact: true });
  await page.route(`${api}/setup`, async route => {
    const json = await (await route.fetch()).json();
    json.clusterNames.unshift('<b>far</b>');
    await route.fulfill({ json });
  });
  let answer = () => {};
  const mayAnswer = new Promise<void>(resolve => (answer = resolve));
  await page.route(`${api}/setup/cluster?name=*far*`, async route => {
    await mayAnswer;
    const failure = { message: 'The credentials were rejected.', status: 401 };
    await route.fulfill({
      json: judgeSetup({
        name: '<b>far</b>',
        readerSource: { type: 'kubernetes-plugin' },
        reader: { failure },
        unread: [],
      }),
    });
  });

  await page.goto('/catalog/default/component/nothing-matched/health');
  await page.getByRole('link', { name: 'Check the set-up' }).click();
  await expect(check('Cluster lab', 'Connection')).toContainText(
    /OK\s*Reached through the Kubernetes plugin as .*:reader/,
  );
  await expect(overview.card('Cluster <b>far</b>')).toContainText('Asking');
  await expect(check('Cluster lab', 'Reading')).toContainText(
    /OK.*all can be read.*Helm’s records are optional/,
  );
  await expect(check('Cluster lab', 'Actions')).toContainText(
    /OK.*15 of 15.*Allowed everywhere: purge-job/,
  );
  await expect(check('Cluster lab', 'Entities')).toContainText(
    /OK\s*Objects were found here for (\d+) entities.* names \1 entities/,
  );
  const catalog = check('Set-up', 'Catalog');
  await catalog.getByText('How to change that').click();
  await expect(
    catalog.getByText('backstage.io/kubernetes-id: "nothing-matched"'),
  ).toBeVisible();
  await expect(overview.content.last()).not.toContainText('restricted');

  answer();
  await inEachTheme(page, async () => {
    await expect(check('Cluster <b>far</b>', 'Connection')).toContainText(
      /Needs a fix.*serviceAccountToken.*kubectl create token reader/,
    );
    await expect(check('Cluster lab', 'Reading')).toContainText('OK');
    await expectAccessible(overview.content);
  });
  await page.setViewportSize({ width: 390, height: 800 });
  await expectNoSidewaysScroll(page);

  await page.route(`${api}/setup/cluster?name=lab`, route => route.abort());
  const lab = overview.card('Cluster lab');
  await lab.getByRole('button', { name: 'Check again' }).click();
  await expect(lab.getByRole('alert')).toContainText('request to the backend');
  await expect(lab).not.toContainText('OK');
});
