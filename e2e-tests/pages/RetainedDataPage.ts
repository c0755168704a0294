import type { Page } from '@playwright/test';

/** The page of what outlives an entity. */
export class RetainedDataPage {
  constructor(private readonly page: Page) {}

  get operations() {
    return this.page
      .getByRole('region', { name: 'Your operations' })
      .getByRole('listitem');
  }

  /** Other tests add to the list, so it may be behind "Show more". */
  async findOperation(title: string) {
    const entry = this.operations.filter({ hasText: title });
    const more = this.page
      .getByRole('region', { name: 'Your operations' })
      .getByRole('button', { name: 'Show more' });
    await entry.or(more).first().waitFor();
    if (await more.isVisible()) await more.click();
    return entry;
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
