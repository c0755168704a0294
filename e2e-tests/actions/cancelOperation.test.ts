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
