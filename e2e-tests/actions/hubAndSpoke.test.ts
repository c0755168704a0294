import { HealthPage } from '../pages/HealthPage';
import {
  expect,
  expectAccessible,
  inEachTheme,
  spokeTest as test,
} from '../support';

const WHERE = 'Application spoke-app in cluster lab deploys to cluster spoke';

test('one finding leads from the Application on the hub to the pod on the spoke', async ({
  page,
  guest,
}, testInfo) => {
  const health = new HealthPage(page);
  await health.openTab('spoke-app');
  const finding = health.finding('pod.image-pull');
  // A pull is given half a minute.
  await expect(finding).toContainText(WHERE, { timeout: 60_000 });

  await inEachTheme(page, async theme => {
    await expect(health.verdict).toContainText('Degraded');
    await expect(health.findings).toHaveCount(1);
    await expect(finding.locator('ol > li')).toHaveText([
      /^Application in argocd · cluster lab\s*spoke-app$/,
      /^Deployment in spoke-app · cluster spoke\s*web$/,
      /^ReplicaSet\s*web-/,
      /^Pod · cause\s*web-/,
    ]);
    await expect(
      page.getByRole('list', { name: 'Clusters' }).getByRole('listitem'),
    ).toHaveText([/Cluster lab.*deploys to spoke/, /Cluster spoke.*Degraded/]);
    await expect(health.timeline).toHaveCount(1);
    await expectAccessible(health.cards);
    await page.screenshot({ path: testInfo.outputPath(`${theme}.png`) });
  });

  await page.goto('/reconciliation-health?view=causes&text=spoke-app');
  await expect(page.getByRole('article', { name: /\./ })).toHaveText([
    new RegExp(WHERE),
  ]);
  const csv = await guest.fetch(
    '/api/reconciliation-health/overview/export?text=spoke-app',
  );
  expect((await csv.text()).replaceAll('`', '')).toContain(WHERE);
});
