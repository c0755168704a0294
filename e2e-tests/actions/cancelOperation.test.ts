import { job, kinds, waitForCondition } from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import { expect, expectAccessibleInEachTheme, test } from '../support';

const held = { ...kinds.job, namespace: 'healthy-app', name: 'held' };

test.afterEach(async ({ lab }) => {
  await lab.patch(held, { metadata: { finalizers: null } });
  await lab.delete(held);
});

test('an operation that waits takes no second one, and can be cancelled', async ({
  page,
  lab,
}) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  await lab.apply(job(held.namespace, held.name));
  await waitForCondition(lab, held, 'Complete');
  await lab.patch(held, { metadata: { finalizers: ['example.com/hold'] } });
  await health.openTab('healthy-app');
  const purge = health
    .card('Jobs')
    .getByRole('button', { name: 'Purge: held' });
  await purge.click();
  await dialog.confirm('held');
  await expect(dialog.status).toContainText('Step 2 of 3');
  await dialog.button('Close').click();
  await expectAccessibleInEachTheme(health.cards, () =>
    expect(health.card('In progress')).toContainText('Purge Job held'),
  );

  await purge.click();
  await expect(dialog.root.getByRole('alert')).toContainText('already running');
  await dialog.button('Show its progress').click();
  await expectAccessibleInEachTheme(dialog.root, async () => {
    await dialog.button('Cancel operation').click();
  });
  await dialog.button('Yes, cancel it').click();
  await expect(dialog.status).toContainText('Cancelled');
  await dialog.button('Close').click();
  await expect(health.card('Timeline')).toContainText('cancelled by guest');
});

test('a cancelled rerun says what it left undone', async ({
  page,
  lab,
}, testInfo) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const picture = (name: string) =>
    page
      .evaluate(() => document.body.dataset.themeMode)
      .then(theme =>
        page.screenshot({ path: testInfo.outputPath(`${name}-${theme}.png`) }),
      );
  await lab.apply(job(held.namespace, held.name));
  await waitForCondition(lab, held, 'Complete');
  await lab.patch(held, { metadata: { finalizers: ['example.com/hold'] } });
  await health.openTab('healthy-app');
  await health
    .card('Jobs')
    .getByRole('button', { name: 'Run again: held' })
    .click();
  await dialog.confirm('held');
  await expect(dialog.status).toContainText('Step 2 of 4');
  await dialog.button('Cancel operation').click();
  await dialog.button('Yes, cancel it').click();
  await expect(dialog.status).toContainText('Not created again', {
    timeout: 60_000,
  });
  await expectAccessibleInEachTheme(dialog.root, async () => {
    await expect(dialog.root).toContainText(
      /What is left to do.*deleted Job held, and has not created it again/,
    );
    await dialog.root.getByText('Evidence and advice').click();
    await expect(dialog.root).toContainText('kubectl get -o yaml');
    await picture('left');
  });
  expect((await lab.get(held))?.metadata.deletionTimestamp).toBeDefined();
});
