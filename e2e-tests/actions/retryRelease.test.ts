import {
  deployment,
  helmRelease,
  kinds,
  missingImageMarker,
  waitFor,
  waitForCondition,
} from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import { expect, expectAccessibleInEachTheme, test } from '../support';

const namespace = 'healthy-app';
const release = { ...kinds.helmRelease, namespace, name: 'ledger' };
const claim = { apiVersion: 'v1', kind: 'PersistentVolumeClaim' };

test.afterEach(async ({ lab }) => {
  await lab.delete(release);
  await waitFor('the release to go', async () => !(await lab.get(release)));
});

test('the plan of a retry says what Flux may remove, and retains its volume first', async ({
  page,
  lab,
}, testInfo) => {
  test.slow();
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const objects = [
    {
      ...claim,
      metadata: { name: 'ledger-data' },
      spec: {
        accessModes: ['ReadWriteOnce'],
        resources: { requests: { storage: '1Gi' } },
      },
    },
    deployment(namespace, 'ledger', {
      container: { image: missingImageMarker },
    }),
  ];
  await lab.apply(
    helmRelease(release, 'objects', {
      timeout: '2s',
      install: { remediation: { retries: 1 } },
      values: { objects },
    }),
  );
  await waitForCondition(lab, release, 'Stalled', 'RetriesExceeded');
  const { spec } = (await lab.get({
    ...claim,
    namespace,
    name: 'ledger-data',
  }))!;

  await health.openTab('healthy-app');
  await expectAccessibleInEachTheme(dialog.root, async () => {
    await page.getByRole('button', { name: 'Retry: ledger' }).first().click();
    await expect(dialog.root).toContainText(
      /May be removed: 2 objects.*ledger-data/s,
    );
    await expect(dialog.steps.first()).toContainText(
      `Set volume ${spec.volumeName} to Retain`,
    );
    const theme = await page.locator('body').getAttribute('data-theme-mode');
    await page.screenshot({ path: testInfo.outputPath(`plan-${theme}.png`) });
  });
});
