import { readFileSync } from 'node:fs';
import {
  deployment,
  kinds,
  PlainRelease,
  podScript,
} from 'reconciliation-health-lab';
import { inRepository } from '../../scripts/util/inRepository';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import { expect, expectAccessibleInEachTheme, test } from '../support';

const namespace = 'healthy-app';
const name = 'invoices';

function chart(ready: boolean) {
  const workload = deployment(namespace, name, {
    annotations: podScript({ ready }),
  });
  // In place of waiting for half an hour.
  const annotations = { 'reconciliation-health/helm-timeout': '500ms' };
  return [{ ...workload, metadata: { ...workload.metadata, annotations } }];
}

test.afterEach(async ({ lab }) => {
  await new PlainRelease(lab, namespace, name).run({ verb: 'uninstall' });
  await lab.delete({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    name: 'reconciliation-health-read-helm',
  });
});

test('a killed Helm upgrade shows once the optional role is granted, and is unlocked from its finding', async ({
  page,
  lab,
}, testInfo) => {
  test.slow();
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const notice = page.getByText('Helm’s records are not read in cluster lab');
  const finding = health.finding('helm-release.plain-pending');
  const picture = async (of: string) => {
    const theme = await page.locator('body').getAttribute('data-theme-mode');
    await page.screenshot({ path: testInfo.outputPath(`${of}-${theme}.png`) });
  };
  const release = new PlainRelease(lab, namespace, name);

  await health.openTab(namespace);
  await expect(health.verdict).toContainText('Healthy');
  await expect(notice).toBeHidden();

  await release.run({ verb: 'install', objects: chart(true) });
  await expectAccessibleInEachTheme(health.card('Health'), async () => {
    await expect(notice).toBeVisible();
    await expect(health.card('Health')).toContainText(
      /resources: \[secrets\].*rbac\/read-helm\.yaml.*every Secret/s,
    );
    await expect(health.verdict).toContainText('Healthy');
    await picture('notice');
  });

  await lab.apply(readFileSync(inRepository('rbac/read-helm.yaml'), 'utf8'));
  await release.kill(
    { verb: 'upgrade', objects: chart(false) },
    async () =>
      (
        await lab.get({ ...kinds.deployment, namespace, name })
      )?.metadata.generation === 2,
  );
  // A refused list is tried again within half a minute.
  await expect(finding).toBeVisible({ timeout: 90_000 });
  await expect(notice).toBeHidden();
  await expect(health.card('Releases')).toContainText(/invoices.*Locked/s);
  await expectAccessibleInEachTheme(dialog.root, async () => {
    await expect(finding).toContainText('revision 2 is still pending-upgrade');
    await picture('finding');
    await finding.getByRole('button', { name: /^Unlock release/ }).click();
    await expect(dialog.root).toContainText(
      'cannot show whether a Helm process is alive',
    );
    await expect(dialog.steps.first()).toContainText('as failed');
    await picture('plan');
  });

  await dialog.button('Unlock release').click();
  await expect(dialog.root).toContainText('The release is unlocked.');
  await release.run({ verb: 'upgrade', objects: chart(true) });
  await health.openTab(namespace);
  await expect(health.card('Releases')).toContainText(
    'Installed with plain Helm.',
  );
});
