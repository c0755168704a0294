import { HealthPage } from './pages/HealthPage';
import { expect, expectAccessible, test } from './support';

test('choosing a replica change shows the autoscaler’s state then', async ({
  page,
}) => {
  const health = new HealthPage(page);
  await health.openTab('unstable-autoscaler');
  const card = health.card('Autoscalers');
  const chart = card.getByRole('slider', {
    name: 'Replica changes of consumer',
  });
  const state = card.getByRole('group', { name: 'State at the chosen change' });

  await card.getByText('All changes as a table').click({ timeout: 90_000 });
  const table = card.getByRole('table');
  await expect(table).toContainText('3 to 5 replicas, by the autoscaler', {
    timeout: 60_000,
  });
  await expect(table).toContainText('5 to 3 replicas, by the autoscaler', {
    timeout: 60_000,
  });
  await expect(table).not.toContainText('not by the autoscaler');

  await chart.click({ position: { x: 5, y: 60 } });
  await expect(chart).toHaveAttribute('aria-valuenow', '0');
  const first = await state.locator('time').innerText();

  await page.keyboard.press('ArrowRight');
  await expect(chart).toHaveAttribute('aria-valuenow', '1');
  await expect(state).toContainText(/\d to \d replicas/);
  await expect(state).toContainText(/cpu \d+%, target 50%/);
  await expect(state).toContainText('AbleToScale=True');

  // The first change may fall in the second in which the autoscaler was first seen.
  await page.keyboard.press('ArrowRight');
  await expect(chart).toHaveAttribute('aria-valuenow', '2');
  await expect(state.locator('time')).not.toHaveText(first);

  await page.keyboard.press('Home');
  await expect(state.locator('time')).toHaveText(first);
  await expectAccessible(card);
});
