import { kinds } from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import { expect, test } from '../support';

const name = 'zombie-app';
const slow = { timeout: 90_000 };

test('once its claim is released, a stuck component says that it is deleted, by whom, and where its data is', async ({
  page,
  lab,
}, testInfo) => {
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const claim = await lab.get({
    ...kinds.claim,
    namespace: name,
    name: 'models',
  });

  await health.openTab(name);
  await health.findings.getByRole('button', { name: /^Release claim/ }).click();
  await dialog.confirm('models');
  await expect(dialog.status).toContainText('Succeeded', slow);
  await dialog.button('Close').click();

  await expect(health.verdict).toContainText('Deleted', slow);
  await expect(health.card('Health')).toContainText(/by guest/);
  await expect(health.card('Health')).toContainText(
    `The data of ${name}/models is retained on PersistentVolume ${
      claim!.spec.volumeName
    }`,
  );
  await expect(health.cards.first()).not.toContainText('Nothing is stuck');
  await page.screenshot({ path: testInfo.outputPath('deleted.png') });
});
