import { kinds } from 'reconciliation-health-lab';
import { HealthPage } from '../pages/HealthPage';
import {
  expect,
  expectAccessible,
  inEachTheme,
  spokeTest as test,
} from '../support';
import { BAD_IMAGE, GOOD_IMAGE, revisionsIn } from '../support/shipping';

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
    await expect(health.timeline.filter({ hasText: 'First seen' })).toHaveCount(
      1,
    );
    await expect(
      health
        .card('What runs')
        .getByRole('tree', { name: /spoke$/ })
        .getByRole('treeitem')
        .first(),
    ).toContainText(/^Application spoke-app.*cluster lab.*Degraded/);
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

test('a table compares the versions in two clusters', async ({
  page,
  lab,
  spoke,
}, testInfo) => {
  const { ref, good, badImage } = revisionsIn('healthy-app');
  const namespace = { ...kinds.namespace, name: ref.namespace };
  await spoke.apply([
    { ...kinds.namespace, metadata: { name: ref.namespace } },
    badImage,
  ]);
  await lab.apply(good);
  const health = new HealthPage(page);
  const rows = health.card('Versions').getByRole('row');
  try {
    await health.openTab('healthy-app');
    await inEachTheme(page, async theme => {
      await expect(rows.first().getByRole('columnheader')).toHaveText([
        'Object',
        'lab',
        'spoke',
      ]);
      await expect(rows.nth(1).getByRole('cell')).toHaveText([
        /Deployment checkout\s*Differs/,
        GOOD_IMAGE,
        BAD_IMAGE,
      ]);
      await expectAccessible(health.card('Versions'));
      await page.screenshot({
        path: testInfo.outputPath(`${theme}.png`),
        fullPage: true,
      });
    });
  } finally {
    await Promise.all([
      lab.delete(ref),
      spoke.delete(ref),
      spoke.delete(namespace),
    ]);
  }
});
