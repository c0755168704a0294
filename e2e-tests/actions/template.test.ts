import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { kinds } from 'reconciliation-health-lab';
import { ActionDialog } from '../pages/ActionDialog';
import { expect, test } from '../support';
import { expectAccessible } from '../support/expectAccessible';
import { inEachTheme } from '../support/themes';

const name = 'old-app';
const teardown = `CronJob/${name}/teardown`;

test('the template shows what to acknowledge, so its first run decommissions and finalizes an application', async ({
  page,
  lab,
}, testInfo) => {
  test.setTimeout(240_000);
  const namesOf = async kind =>
    (await lab.list(kind)).map(({ metadata }) => metadata.name);
  const pods = { ...kinds.pod, namespace: name };
  const shells = [kinds.application, kinds.appProject, kinds.namespace];
  const claim = await lab.get({
    ...kinds.claim,
    namespace: name,
    name: 'models',
  });
  const file = join(lab.volumeDirectory(claim.spec.volumeName), 'model.txt');
  const content = readFileSync(file, 'utf8');

  const plan = page.getByRole('region', { name: 'What will happen' });
  const button = (label: string) =>
    page.getByRole('button', { name: label, exact: true });
  const picture = (title: string) =>
    page.screenshot({
      path: testInfo.outputPath(`${title}.png`),
      fullPage: true,
    });

  await page.goto('/create/templates/default/decommission');
  await inEachTheme(page, async theme => {
    await page.getByRole('textbox', { name: /^Component/ }).fill(name);
    await page.getByRole('option', { name }).click();
    await page.getByLabel('Also remove its Argo CD Application').check();
    await page.getByLabel('Then unregister it').check();
    await button('Next').click();
    await expect(plan).toContainText(
      /No dependent was found.*models\s*Kept.*Will be removed/,
    );
    await expectAccessible(plan);
    await picture(`plan-${theme}`);
  });
  await page.getByLabel('Type its name to confirm').fill(name);
  await button('Review').click();
  await expect(page.getByText(`Acknowledge ${teardown}`).first()).toBeVisible();
  for (const box of await plan.getByRole('checkbox').all()) await box.check();
  await button('Review').click();
  await button('Decommission').click();

  const result = page.getByTestId('text-output-box');
  await expect(result).toContainText('The component is finalized', {
    timeout: 180_000,
  });
  await expect(result).toContainText(`Deployment/${name}/web`);
  await expect(result).toContainText(`The data of ${name}/models`);
  // Its file holds other entities too.
  await expect(result).toContainText(/Remove the entity from .*entities\.yaml/);
  await expect(result).not.toContainText('removed from the catalog');
  await picture('result');
  expect(await namesOf(pods)).toEqual([]);
  for (const kind of shells) expect(await namesOf(kind)).not.toContain(name);
  expect(readFileSync(file, 'utf8')).toBe(content);

  await page.getByRole('button', { name: 'The decommission' }).click();
  await expect(new ActionDialog(page).status).toContainText(
    'The component is deleted',
  );
});
