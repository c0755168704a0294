import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { kinds } from 'reconciliation-health-lab';
import { expect, test } from '../support';

const name = 'old-app';
const teardown = `CronJob/${name}/teardown`;

async function runTemplate(page, acknowledged) {
  await page.goto('/create/templates/default/decommission');
  await page.getByRole('textbox', { name: /^Component/ }).fill(name);
  await page.getByRole('option', { name }).click();
  await page.getByLabel('Type its name to confirm').fill(name);
  for (const effect of acknowledged) {
    await page.getByRole('button', { name: 'Add Item' }).click();
    await page.getByRole('textbox', { name: /^Name/ }).last().fill(effect);
  }
  await page.getByLabel('Also remove its Argo CD Application').check();
  await page.getByLabel('Then remove it from the catalog').check();
  await page.getByRole('button', { name: 'Review' }).click();
  await page.getByRole('button', { name: 'Decommission' }).click();
}

test('the template decommissions and finalizes an application, and keeps its file', async ({
  page,
  lab,
}) => {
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

  await runTemplate(page, []);
  // A notification's toast is an alert too.
  await expect(
    page.getByRole('alert').filter({ hasText: 'Nothing was started' }),
  ).toContainText(`must be acknowledged by name: \`${teardown}\``);
  expect(await namesOf(pods)).not.toEqual([]);
  for (const kind of shells) expect(await namesOf(kind)).toContain(name);

  await runTemplate(page, [teardown]);
  await expect(page.getByText('The component has gone')).toBeVisible({
    timeout: 180_000,
  });
  expect(await namesOf(pods)).toEqual([]);
  for (const kind of shells) expect(await namesOf(kind)).not.toContain(name);
  expect(readFileSync(file, 'utf8')).toBe(content);
});
