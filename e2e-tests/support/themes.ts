import { expect, type Page } from '@playwright/test';

export type Theme = 'light' | 'dark';

/** Backstage mounts the page anew when the theme changes, so only what the address holds stays open. */
export async function setTheme(page: Page, theme: Theme) {
  await page.emulateMedia({ colorScheme: theme });
  await expect(page.locator('body')).toHaveAttribute('data-theme-mode', theme);
}

/** Runs `look` on the open page in dark, then in light, where the page is left. */
export async function inEachTheme(
  page: Page,
  look: (theme: Theme) => Promise<void>,
) {
  for (const theme of ['dark', 'light'] as const) {
    await setTheme(page, theme);
    await look(theme);
  }
}
