import { chromium, expect as expectAtOnce } from '@playwright/test';
import { provideChromium } from '../testing/provideChromium';
import { inRepository } from '../util/inRepository';
import { progress } from '../util/output';
import type { Scope } from '../util/Scope';

const expect = expectAtOnce.configure({ timeout: 90_000 });

/** Finds the lab's failed Job on each of our pages, and leaves pictures of them in `.lab/install`. */
export async function seeFinding(scope: Scope, url: string, name: string) {
  const executablePath = await provideChromium(scope);
  const browser = await scope.own(
    () => chromium.launch({ executablePath }),
    launched => launched.close(),
  );
  const page = await browser.newPage({
    viewport: { width: 1440, height: 1000 },
  });
  await page.goto(url);
  await page.getByRole('button', { name: 'Enter' }).click();
  await expect(
    page.getByRole('link', { name: 'Reconciliation' }),
  ).toBeVisible();

  const paths = {
    card: '/catalog/default/component/failed-teardown',
    tab: '/catalog/default/component/failed-teardown/health',
    overview: '/reconciliation-health',
    'roll-up': '/catalog/default/group/team-a',
  };
  for (const [part, path] of Object.entries(paths)) {
    await page.goto(url + path);
    try {
      await expect(
        page.getByText(/Job delete-package failed/).first(),
      ).toBeVisible();
    } finally {
      await page.screenshot({
        path: inRepository('.lab/install', `${name}-${part}.png`),
      });
    }
    progress(`${name}: the ${part} shows the finding`);
  }
}
