import { kinds } from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import { expect, expectAccessible, inEachTheme, test } from '../support';
import {
  caller,
  deployTwice,
  PREVIEW,
  STAGING,
  webIn,
} from '../support/twoEnvironments';

const name = 'nothing-matched';
const slow = { timeout: 90_000 };

test.describe.configure({ mode: 'serial' });
test.beforeAll(({ lab }) => deployTwice(lab, name));
test.afterAll(async ({ lab }) => {
  await lab.delete({ ...kinds.deployment, ...caller().metadata });
  for (const namespace of [STAGING, PREVIEW])
    await lab.delete({ ...kinds.namespace, name: namespace });
});

test('a trial shows the time left and a dependent that breaks, and one click undoes it', async ({
  page,
  lab,
}, testInfo) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const progress = health.card('In progress');
  const picture = (file: string) =>
    page.screenshot({ path: testInfo.outputPath(`${file}.png`) });
  const specs = () =>
    Promise.all(
      [STAGING, PREVIEW].map(async one => (await lab.get(webIn(one)))!.spec),
    );
  const before = await specs();

  await health.openTab(name);
  await inEachTheme(page, async theme => {
    await health
      .card('Deletion')
      .getByRole('button', { name: 'Decommission' })
      .click();
    await dialog.root.getByLabel('Trial').selectOption('7 days');
    await expect(
      dialog.root.getByRole('list', { name: 'Dependents' }),
    ).toContainText(/neighbour-app.*Live.*PRICING_URL.*owned by/);
    await expect(dialog.root).toContainText('with the Secret password');
    await expectAccessible(dialog.root);
    await picture(`plan-${theme}`);
  });
  await dialog.name.fill(name);
  await expect(dialog.button('Start the trial')).toBeDisabled();
  await dialog.acceptUnknownEffects();
  await dialog.button('Start the trial').click();
  await expect(dialog.status).toContainText(/6 days and 23 hours left/, slow);
  await dialog.button('Close').click();

  await lab.apply(caller({ 'exit-code': 1 }));
  await inEachTheme(page, async theme => {
    await expect(health.verdict).toContainText('Switched off');
    await expect(progress).toContainText(
      'Broken since: component:default/neighbour-app',
      slow,
    );
    await expectAccessible(health.cards);
    await picture(`trial-${theme}`);
  });
  await expect(health.findings).toHaveCount(0);
  expect(await lab.list({ ...kinds.pod, namespace: PREVIEW })).toEqual([]);

  await progress.getByRole('button', { name: 'Restore' }).click();
  await expect(dialog.status).toContainText(
    /Cancelled.*Healthy again.*stay on Retain/,
    slow,
  );
  await picture('restored');
  await dialog.button('Close').click();
  await expect(health.verdict).toContainText('Healthy');
  expect(await specs()).toEqual(before);
  await lab.apply(caller());
});

test('a trial of one environment runs to its end, and leaves the other alone', async ({
  page,
  lab,
}, testInfo) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const before = await lab.get(webIn(PREVIEW));
  // The dialog offers whole days, so each of them passes in five seconds here.
  await page.route('**/reconciliation-health/plans', route => {
    const request = route.request().postDataJSON();
    if (request.options?.trialSeconds)
      request.options.trialSeconds =
        (request.options.trialSeconds / 86_400) * 5;
    return route.continue({ postData: request });
  });

  await health.openTab(name);
  await health
    .card('Deletion')
    .getByRole('button', { name: 'Decommission' })
    .click();
  await dialog.root.getByLabel('Environment').selectOption('staging');
  await dialog.root.getByLabel('Trial').selectOption('1 day');
  await expect(dialog.root).toContainText(`Deployment in ${STAGING}`);
  await expect(dialog.root).not.toContainText(PREVIEW);
  await dialog.acceptUnknownEffects();
  await dialog.confirm(name);
  await expect(dialog.status).toContainText(/Succeeded|Failed/, slow);
  await expect(dialog.status).toContainText(
    "The component's part in environment staging is deleted",
  );
  await expect(dialog.phases).toHaveText([
    'Pause Done',
    'Retain data Done',
    'Trial Done',
    'Teardown Not needed',
    'Git Not needed',
    'Remove Done',
    'Verify Done',
  ]);
  await dialog.button('Close').click();

  await inEachTheme(page, async theme => {
    await expect(health.verdict).toContainText('Healthy');
    await expect(
      health.card('Health').getByRole('list', { name: 'Environments' }),
    ).toContainText(/preview Healthy$/);
    await expect(health.card('Deletion').getByRole('button')).toHaveText([
      'Decommission',
      'Finalize environment staging',
    ]);
    await expect(health.card('Retained data')).toContainText(
      /pricing-staging\/prices.*with the Secret password/,
    );
    await page.screenshot({
      path: testInfo.outputPath(`after-${theme}.png`),
      fullPage: true,
    });
  });
  expect(await lab.get(webIn(STAGING))).toBeUndefined();
  expect(await lab.get(webIn(PREVIEW))).toEqual(before);
});
