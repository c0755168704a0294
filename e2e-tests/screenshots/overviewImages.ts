import { expect, inEachTheme, test } from '../support';
import { imagePath } from './imagePath';

const images = [
  { name: 'overview', path: '/reconciliation-health', height: 1240 },
  { name: 'causes', path: '/reconciliation-health?view=causes', height: 900 },
  {
    name: 'incidents',
    path: '/reconciliation-health?view=incidents',
    height: 1500,
  },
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
