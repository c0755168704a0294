import { expect, inEachTheme, test } from '../support';
import { imagePath } from './imagePath';

const images = [
  { name: 'overview', path: '/reconciliation-health', height: 1240 },
  { name: 'causes', path: '/reconciliation-health?view=causes', height: 900 },

  { name: 'roll-up', path: '/catalog/default/group/team-a', height: 900 },
];

for (const { name, path, height } of images) {
  test(name, async ({ page }) => {
    await page.setViewportSize({ width: 1440, height });
    await page.goto(path);
    await inEachTheme(page, async theme => {
      await expect(
        page.getByRole('link', { name: 'zombie-app' }),
      ).toBeVisible();
      await expect(page.getByRole('progressbar')).toHaveCount(0);
      await page.screenshot({
        path: imagePath(`${name}-${theme}.png`),
        animations: 'disabled',
      });
    });
  });
}

test('incidents', async ({ page }) => {
  const picture = (name: string, shows: string) =>
    inEachTheme(page, async theme => {
      await expect(page.getByText(shows).first()).toBeVisible();
      await expect(page.getByRole('progressbar')).toHaveCount(0);
      await page.screenshot({
        path: imagePath(`${name}-${theme}.png`),
        animations: 'disabled',
      });
    });
  await page.goto('/reconciliation-health?view=incidents');
  await picture('incidents', 'nobody is on it');

  await page.getByRole('link', { name: /storage-driver-node/ }).click();
  await page
    .getByLabel('Note')
    .fill('The nodes lack their topology labels. I am adding them.');
  await page.keyboard.press('Enter');
  await picture('incident', 'acknowledged it');

  await page.goto('/reconciliation-health?view=silences');
  await picture('silences', 'Add window');
});
