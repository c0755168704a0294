import { resolve } from 'node:path';
import { test as base } from '@playwright/test';
import { connectLab, type Lab } from 'reconciliation-health-lab';
import { GuestClient } from '../../scripts/app/GuestClient';
import { inRepository } from '../../scripts/util/inRepository';

export const test = base.extend<
  { signedIn: boolean; guest: GuestClient },
  { lab: Lab }
>({
  /** `test.use({ signedIn: false })` gives a first visit. */
  signedIn: [true, { option: true }],

  context: async ({ context, signedIn }, use) => {
    if (signedIn) {
      // What the sign-in page remembers of a guest, who is then signed in on every load.
      await context.addInitScript(() => {
        if (window.location.protocol === 'http:')
          localStorage.setItem('reconciliation-health-example:user', 'guest');
      });
    }
    // A toast from a test that runs beside this one could cover a button, and stays for as long as the pointer is on it.
    await context.addInitScript(() => {
      const sheet = new CSSStyleSheet();
      sheet.insertRule(
        '.notistack-SnackbarContainer * { pointer-events: none !important }',
      );
      document.adoptedStyleSheets = [sheet];
    });
    await use(context);
  },

  guest: async ({ baseURL }, use) => use(await GuestClient.signIn(baseURL!)),

  lab: [
    // Playwright reads a fixture's needs from this pattern.
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) =>
      use(
        connectLab(
          resolve(process.env.LAB_DIR ?? inRepository('.lab/cluster')),
        ),
      ),
    { scope: 'worker' },
  ],
});
