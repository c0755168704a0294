import {
  deployment,
  kinds,
  missingImageMarker,
} from 'reconciliation-health-lab';
import { HealthPage } from './pages/HealthPage';
import { OverviewPage } from './pages/OverviewPage';
import {
  expect,
  expectAccessibleInEachTheme,
  expectNoSidewaysScroll,
  test,
} from './support';

test.describe('a Deployment that cannot pull its image', () => {
  const worker = {
    ...kinds.deployment,
    namespace: 'healthy-app',
    name: 'worker',
  };
  test.afterEach(({ lab }) => lab.delete(worker));

  test('has an incident page, which can be acknowledged and tells how it ended', async ({
    page,
    lab,
  }) => {
    test.slow();
    const health = new HealthPage(page);
    const note = 'Asking <b>the registry team</b>';
    const onIt = health.card('Who is on it');
    const image = `registry.example.com/${missingImageMarker}:1`;
    await lab.apply(
      deployment(worker.namespace, worker.name, { container: { image } }),
    );

    await health.openTab('healthy-app');
    await health
      .finding('pod.image-pull')
      .getByRole('link', { name: /^incident/ })
      .click({ timeout: 90_000 });
    await expect(page).toHaveURL(/\/reconciliation-health\?incident=/);
    const address = page.url();
    await expect(health.card('Who suffers')).toContainText(
      /healthy-app\s*Open\s*Deployment worker\s*team-a/,
    );

    await onIt.getByRole('button', { name: 'Acknowledge' }).press('Enter');
    await expect(onIt.getByLabel('Note')).toHaveAccessibleDescription(
      'Give a note.',
    );
    await page.keyboard.type(note);
    await page.keyboard.press('Enter');
    await expectAccessibleInEachTheme(health.cards, async () => {
      await expect(onIt.getByRole('status')).toContainText(
        /guest acknowledged it/,
      );
      await expect(onIt.getByRole('status')).toContainText(note);
    });
    await page.getByRole('link', { name: 'All incidents' }).click();
    await expect(
      health
        .card('New in the last day')
        .getByRole('listitem')
        .filter({ hasText: 'worker' }),
    ).toContainText('acknowledged by guest');

    await lab.apply(deployment(worker.namespace, worker.name));
    await page.setViewportSize({ width: 390, height: 800 });
    await page.goto(address);
    await expect(health.card('What happened').getByRole('listitem')).toHaveText(
      [
        /Resolved.*seen well/,
        /First explained.*pod\.image-pull.*last seen/,
        /Began/,
      ],
      { timeout: 60_000 },
    );
    await expect(onIt.getByRole('button')).toHaveCount(0);
    await expectNoSidewaysScroll(page);
  });
});

test('a link to an incident that is not there says so', async ({ page }) => {
  const overview = new OverviewPage(page);
  await overview.open('?incident=00000000-0000-4000-8000-000000000000');
  await expect(overview.card('Incident')).toContainText(
    'This incident was not found',
  );
});

test('a maintenance window silences a namespace, and is ended from the list', async ({
  page,
}) => {
  const overview = new OverviewPage(page);
  const health = new HealthPage(page);
  const form = overview.card('New maintenance window');
  const list = overview.card('Silences');
  const reason = 'Moving <i>the database</i>';

  await overview.open('?view=silences');
  await form.getByLabel('Namespace').fill('Failed Teardown');
  await form.getByRole('button', { name: 'Add window' }).click();
  await expect(form.getByLabel('Namespace')).toBeFocused();
  await expect(form.getByLabel('Reason')).toHaveAccessibleDescription(
    'Give a reason.',
  );
  await form.getByLabel('Namespace').fill('failed-teardown');
  await form.getByLabel('Reason').fill(reason);
  await page.keyboard.press('Enter');
  await expectAccessibleInEachTheme(overview.content, () =>
    expect(list).toContainText(reason),
  );

  await health.openTab('failed-teardown');
  await expect(health.finding('job.failed')).toContainText(reason);
  await expect(health.verdict).toContainText(/Degraded.*1 silenced/);

  await overview.open('?view=silences');
  await list.getByRole('button', { name: /^End silence/ }).click();
  await expect(list).toContainText('No silence that you may see is in force');
});

for (const name of ['zombie-app', 'stuck-release', 'unstable-autoscaler']) {
  test(`the tab of ${name} fits a phone`, async ({ page }) => {
    const health = new HealthPage(page);
    await page.setViewportSize({ width: 390, height: 800 });
    await health.openTab(name);
    await expect(health.timeline.first()).toBeVisible();
    await expectNoSidewaysScroll(page);
  });
}
