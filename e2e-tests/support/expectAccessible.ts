import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator } from '@playwright/test';
import { inEachTheme } from './themes';

const MARK = 'data-axe-scope';

/** Fails on any serious or critical violation within what `content` matches. Backstage's own frame is not ours to check. */
export async function expectAccessible(content: Locator) {
  const page = content.page();
  await expect(content.first()).toBeVisible();
  // Contrast is measured wrongly in the middle of a fade.
  await page.waitForFunction(() =>
    document.getAnimations().every(
      animation =>
        animation.playState !== 'running' ||
        // Those that follow the scrolling never end.
        animation.timeline !== document.timeline ||
        animation.effect?.getComputedTiming().endTime === Infinity,
    ),
  );

  // axe takes CSS selectors only.
  await content.evaluateAll((elements, mark) => {
    for (const old of Array.from(document.querySelectorAll(`[${mark}]`)))
      old.removeAttribute(mark);
    for (const element of elements) element.setAttribute(mark, '');
  }, MARK);
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    .include(`[${MARK}]`)
    // The other mode opens a second window for each run, to join frames that we do not have.
    .setLegacyMode()
    .analyze();

  const found = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => ({ id, html, failureSummary })),
    );
  expect(found, 'serious or critical violations').toEqual([]);
}

/** A change of theme starts the page anew, so `show` brings up what is to be checked. It stays up, in light. */
export function expectAccessibleInEachTheme(
  content: Locator,
  show: () => Promise<void>,
) {
  return inEachTheme(content.page(), async () => {
    await show();
    await expectAccessible(content);
  });
}
