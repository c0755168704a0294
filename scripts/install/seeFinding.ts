import { chromium, expect as expectAtOnce } from '@playwright/test';
import { provideChromium } from '../testing/provideChromium';
import { inRepository } from '../util/inRepository';
import { progress } from '../util/output';
import type { Scope } from '../util/Scope';

const expect = expectAtOnce.configure({ timeout: 90_000 });
const FINDING = /Job delete-package failed/;

/**
 * Finds the lab's failed Job on each of our pages, and leaves pictures of them in `.lab/install`.
 * An upgraded app has the earlier release's rights in the cluster, and no plan field.
 */
export async function seeFinding(
  scope: Scope,
  url: string,
  { name, isUpgraded }: { name: string; isUpgraded?: boolean },
) {
  const executablePath = await provideChromium(scope);
  const browser = await scope.own(
    () => chromium.launch({ executablePath }),
    launched => launched.close(),
  );
  const page = await browser.newPage({
    viewport: { width: 1440, height: 1000 },
  });
  const errors: Error[] = [];
  page.on('pageerror', error => errors.push(error));
  await page.goto(url);
  await page.getByRole('button', { name: 'Enter' }).click();
  await expect(
    page.getByRole('link', { name: 'Reconciliation' }),
  ).toBeVisible();

  async function see(part: string, text: RegExp) {
    try {
      await expect(page.getByText(text).first()).toBeVisible();
    } finally {
      await page.screenshot({
        path: inRepository('.lab/install', `${name}-${part}.png`),
      });
    }
    progress(`${name}: the ${part} shows`);
  }
  const pages: Record<string, [path: string, text: RegExp]> = {
    card: ['/catalog/default/component/failed-teardown', FINDING],
    tab: ['/catalog/default/component/failed-teardown/health', FINDING],
    overview: ['/reconciliation-health', FINDING],
    'roll-up': ['/catalog/default/group/team-a', FINDING],
    data: ['/retained-data', /no retained data/i],
    'set-up': [
      '/reconciliation-health?view=setup',
      isUpgraded ? /Reached through/ : /all can be read/,
    ],
  };
  for (const [part, [path, text]] of Object.entries(pages)) {
    await page.goto(url + path);
    await see(part, text);
  }
  if (!isUpgraded) {
    await page.goto(`${url}/create/templates/default/decommission`);
    await page
      .getByRole('textbox', { name: /^Component/ })
      .fill('failed-teardown');
    await page.getByRole('option', { name: 'failed-teardown' }).click();
    await page.getByRole('button', { name: 'Next' }).click();
    await see('field', /Actions are off/);
  }
  expect(errors).toEqual([]);
}
