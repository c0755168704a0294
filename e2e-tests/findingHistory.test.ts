import { job, kinds, podScript } from 'reconciliation-health-lab';
import { ActionDialog } from './pages/ActionDialog';
import { HealthPage } from './pages/HealthPage';
import { expect, expectAccessibleInEachTheme, test } from './support';

test('an owner silences a finding, edits the reason from another time zone, and ends the silence', async ({
  page,
  browser,
  guest,
}) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const finding = health.finding('job.failed');
  const button = finding.getByRole('button', { name: /silence/i });
  const reason = dialog.root.getByLabel('Reason');
  const lastDay = dialog.root.getByLabel('Last day');
  const words = 'Waiting for <b>the vendor</b>';
  const nextWeek = new Date(Date.now() + 7 * 24 * 3600_000)
    .toISOString()
    .slice(0, 10);

  await health.openTab('failed-teardown');
  await expectAccessibleInEachTheme(dialog.root, async () => {
    await button.press('Enter');
    await expect(dialog.root).toContainText('The latest day is');
    await lastDay.fill('2020-01-01');
    await dialog.button('Silence').press('Enter');
    await expect(reason).toBeFocused();
    await expect(reason).toHaveAccessibleDescription('Give a reason.');
    await expect(lastDay).toHaveAccessibleDescription(
      /^Choose a day from today to \w+ \d+, \d{4}\.$/,
    );
  });
  await lastDay.fill(nextWeek);
  await reason.fill(words);
  await reason.press('Enter');
  await expect(finding).toContainText(/Silenced.*No notifications until/s);
  await expect(button).toBeFocused();

  await expectAccessibleInEachTheme(finding, () =>
    expect(finding).toContainText(`${words}silenced by guest`),
  );
  await expect(health.verdict).toContainText(/Degraded.*1 silenced/);

  const abroad = await browser.newPage({
    timezoneId: 'Asia/Tokyo',
    storageState: await page.context().storageState(),
  });
  await new HealthPage(abroad).openTab('failed-teardown');
  await abroad
    .getByRole('button', { name: /silence/i })
    .first()
    .click();
  const { until } = (await guest.healthOf('failed-teardown')).findings[0]
    .silence!;
  await abroad.getByLabel('Reason').fill('Still waiting');
  await abroad.getByLabel('Reason').press('Enter');
  await expect(finding).toContainText('Still waiting');
  expect(
    (await guest.healthOf('failed-teardown')).findings[0].silence,
  ).toMatchObject({ until });
  await abroad.close();

  await button.press('Enter');
  await expect(reason).toHaveValue('Still waiting');
  await expect(lastDay).toHaveValue(nextWeek);
  await dialog.button('End silence now').press('Enter');
  await expect(button).toHaveText('Silence');
  await expect(finding).not.toContainText('Still waiting');
});

test.describe('a finding that comes and goes', () => {
  const failing = { ...kinds.job, namespace: 'healthy-app', name: 'import' };
  test.afterEach(({ lab }) => lab.delete(failing));

  test('is on the timeline, and its link says what became of it', async ({
    page,
    lab,
  }) => {
    const health = new HealthPage(page);
    const finding = health.finding('job.failed');
    const entries = health.timeline.filter({ hasText: 'Job import' });
    const fail = () =>
      lab.apply(
        job(failing.namespace, failing.name, {
          annotations: podScript({ 'exit-code': 3 }),
        }),
      );

    await fail();
    await page.setViewportSize({ width: 800, height: 400 });
    await health.openTab('healthy-app');
    await expect(entries).toHaveText([/First seen.*still open · last seen/]);

    const answer = page.waitForResponse(/\/api\/.*\/healthy-app\/health$/);
    await page.reload();
    const [{ id }] = (await (await answer).json()).findings;
    await health.openOverview(
      `healthy-app/health?${new URLSearchParams({ finding: id })}`,
    );
    await expect(finding).toBeFocused();
    await expect(
      finding.getByRole('link', { name: 'job.failed' }),
    ).toBeInViewport();

    await lab.delete(failing);
    await expect(entries).toHaveText([
      /Resolved.*opened.*last seen/,
      /First seen/,
    ]);
    await expectAccessibleInEachTheme(health.cards, () =>
      expect(health.card('Health')).toContainText(
        /The finding that you followed was resolved.*Job import/s,
      ),
    );

    await fail();
    await expect(entries).toHaveText([
      /Came back.*still open.*open 1 time before/,
      /Resolved/,
      /First seen/,
    ]);
    await expect(finding).toBeFocused();
  });
});
