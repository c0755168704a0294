import { HealthPage } from '../pages/HealthPage';
import { expect, test } from '../support';
import { imagePath } from './imagePath';

const images = [
  {
    name: 'deletion',
    path: 'zombie-app/health',
    shows: 'deletion.claim-held',
  },
  {
    name: 'release',
    path: 'stuck-release/health',
    shows: 'helm-release.missing-rollback-target',
  },
  {
    name: 'autoscaler',
    path: 'unstable-autoscaler/health',
    shows: 'replicas, by the autoscaler',
  },
  {
    name: 'serving',
    path: 'unserved-app/health',
    shows: 'service.no-endpoints',
  },
  { name: 'health-card', path: 'failed-teardown', shows: 'job.failed' },
];

for (const colorScheme of ['light', 'dark'] as const) {
  for (const { name, path, shows } of images) {
    test(`${name}-${colorScheme}.png`, async ({ page }, { title }) => {
      await page.emulateMedia({ colorScheme });
      await new HealthPage(page).openOverview(path);
      await expect(page.getByText(shows).first()).toBeVisible({
        timeout: 90_000,
      });
      await page.waitForLoadState('networkidle');

      // The sidebar is as tall as the window, so a full-page shot would cut it off.
      const height = await page.evaluate(
        () => document.documentElement.scrollHeight,
      );
      await page.setViewportSize({ width: 1440, height });
      await page.screenshot({
        path: imagePath(title),
        animations: 'disabled',
      });
    });
  }
}
