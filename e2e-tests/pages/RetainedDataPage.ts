import type { Page } from '@playwright/test';

/** The page of what outlives an entity. */
export class RetainedDataPage {
  constructor(private readonly page: Page) {}

  get operations() {
    return this.page
      .getByRole('region', { name: 'Your operations' })
      .getByRole('listitem');
  }

  /** Other tests add to the list, of which only the newest show at first. */
  async showAllOperations() {
    const more = this.page
      .getByRole('region', { name: 'Your operations' })
      .getByRole('button', { name: /^Show \d+ more$/ });
    if (await more.isVisible()) await more.click();
  }

  async openFromSidebar() {
    await this.page
      .getByRole('navigation', { name: 'sidebar nav' })
      .getByRole('link', { name: 'Retained data' })
      .click();
  }

  /** It finds the row on an entity's tab, too. */
  row(text: string) {
    return this.page
      .getByRole('table', { name: 'Retained data' })
      .getByRole('row')
      .filter({ hasText: text });
  }
}
