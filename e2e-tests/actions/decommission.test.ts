import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { kinds, type Lab } from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { HealthPage } from '../pages/HealthPage';
import { RetainedDataPage } from '../pages/RetainedDataPage';
import { expect, expectAccessibleInEachTheme, test } from '../support';

const name = 'shop-app';
const newHome = 'shop-revived';
const slow = { timeout: 150_000 };

async function whatIsLeft(lab: Lab) {
  const named = await Promise.all(
    [
      kinds.application,
      kinds.appProject,
      kinds.platformApp,
      kinds.namespace,
    ].map(kind => lab.list(kind)),
  );
  const pods = await lab.list({ ...kinds.pod, namespace: name });
  return [
    ...named.flat().filter(({ metadata }) => metadata.name === name),
    ...pods,
  ];
}

test('an application is deleted from its page, and its data outlives it until it is purged', async ({
  page,
  lab,
}) => {
  test.setTimeout(420_000);
  const health = new HealthPage(page);
  const dialog = new ActionDialog(page);
  const retained = new RetainedDataPage(page);
  const offer = (action: string) =>
    health.card('Deletion').getByRole('button', { name: action });
  const claim = await lab.get({
    ...kinds.claim,
    namespace: name,
    name: 'models',
  });
  const volume = { ...kinds.volume, name: claim!.spec.volumeName };
  const directory = lab.volumeDirectory(volume.name);
  const readFile = () => readFileSync(join(directory, 'model.txt'), 'utf8');
  const content = readFile();
  const row = retained.row(volume.name);
  expect((await whatIsLeft(lab)).length).toBeGreaterThan(4);

  await test.step('decommission', async () => {
    await health.openTab(name);
    await expect(health.card('Deletion')).toContainText(
      'Finalize is offered once',
    );
    await expect(offer('Finalize')).toHaveCount(0);
    await expectAccessibleInEachTheme(dialog.root, async () => {
      await offer('Decommission').click();
      await expect(dialog.choice('Skip the teardown')).not.toBeChecked();
      await expect(dialog.root).toContainText(/models\s*Kept/);
    });
    await dialog.acceptUnknownEffects();
    await dialog.confirm(name);

    await expect(dialog.status).toContainText(/Succeeded|Failed/, slow);
    await expect(dialog.status).toContainText('The component is deleted');
    await expect(dialog.phases).toHaveText([
      'Pause Done',
      'Retain data Done',
      'Teardown Done',
      'Git Not needed',
      'Remove Done',
      'Verify Done',
    ]);
    await expectAccessibleInEachTheme(dialog.root, async () => {
      await expect(dialog.root).toContainText(/Attempt 1\s*Succeeded/);
    });
    await dialog.button('Close').click();
    await expect(row).toContainText(`${name}/models`);
    await expect(health.verdict).toContainText('Deleted');
    await expect(health.card('Health')).toContainText(
      `The data of ${name}/models is retained on PersistentVolume ${volume.name}`,
    );
  });

  await test.step('finalize, and unregister', async () => {
    await page.reload();
    await offer('Finalize').click();
    await dialog.choice('Also unregister the catalog entity').click();
    await expect(
      dialog.choice('Also unregister the catalog entity'),
    ).toBeChecked();
    await dialog.confirm(name);
    await expect(page).toHaveURL(/\/retained-data\?operation=/);
    await expect(dialog.status).toContainText(/Succeeded|Failed/, slow);
    await page.reload();
    await expect(dialog.status).toContainText('The component is finalized');
    await dialog.button('Close').click();

    expect(await whatIsLeft(lab)).toEqual([]);
    expect(readFile()).toBe(content);
  });

  await test.step('reattach', async () => {
    await lab.apply({
      ...kinds.namespace,
      metadata: {
        name: newHome,
        annotations: { 'reconciliation-health/owners': 'group:default/team-a' },
      },
    });
    await page.goto('/settings');
    await retained.openFromSidebar();
    await expectAccessibleInEachTheme(health.cards, async () => {
      await expect(row).toContainText(/shop-app\/models.*5Gi.*Nobody/);
    });
    await expect(
      retained.row(`DataStore`).filter({ hasText: `${name}/` }),
    ).toHaveCount(1);
    await expectAccessibleInEachTheme(dialog.root, async () => {
      await row.getByRole('button', { name: /^Reattach/ }).click();
      await dialog.root.getByLabel('Namespace').fill(newHome);
    });
    await page.keyboard.press('Enter');
    await dialog.button('Reattach data').click();
    await expect(dialog.status).toContainText(/Succeeded.*is bound to/);
    await dialog.button('Close').click();

    await expect(row).toHaveCount(0);
    expect((await lab.get(volume))!.spec.claimRef).toMatchObject({
      namespace: newHome,
      name: 'models',
    });
    expect(readFile()).toBe(content);
  });

  await test.step('purge', async () => {
    await lab.delete({ ...kinds.claim, namespace: newHome, name: 'models' });
    await expect(row).toContainText(`${newHome}/models`);
    await expectAccessibleInEachTheme(dialog.root, async () => {
      await row.getByRole('button', { name: /^Purge data/ }).click();
      await expect(dialog.root).toContainText(
        'This destroys the data for good',
      );
    });
    await dialog.confirm(volume.name);
    await expect(dialog.status).toContainText('Succeeded', slow);
    await dialog.button('Close').click();

    expect(existsSync(directory)).toBe(false);
    await expect(
      await retained.findOperation('Destroy the data of'),
    ).toContainText('Succeeded');
    await expect(row).toHaveCount(0);
    const decommission = await retained.findOperation(`Decommission ${name}`);
    await decommission.getByRole('button', { name: /^Details/ }).click();
    await expect(dialog.phases.last()).toHaveText('Verify Done');
  });
});
