import { expect, type Page } from '@playwright/test';

/** The overview of the whole catalog. */
export class OverviewPage {
  constructor(private readonly page: Page) {}

  /** The tabs and the view that shows. */
  get content() {
    return this.page.getByRole('tablist').or(this.page.getByRole('tabpanel'));
  }

  get names() {
    return this.page.getByRole('rowheader');
  }

  async open(query = '') {
    await this.page.goto(`/reconciliation-health${query}`);
  }

  async openFromSidebar() {
    await this.page
      .getByRole('navigation', { name: 'sidebar nav' })
      .getByRole('link', { name: 'Reconciliation' })
      .click();
  }

  async show(view: string) {
    const tab = this.page.getByRole('tab', { name: view });
    await tab.click();
    await expect(tab).toHaveAttribute('aria-selected', 'true');
  }

  async choose(filter: string, option: string) {
    await this.filter(filter).click();
    const choice = this.page.getByRole('option', { name: option, exact: true });
    await choice.click();
    await expect(choice).toHaveAttribute('aria-selected', 'true');
    await this.page.keyboard.press('Escape');
    await expect(choice).toBeHidden();
  }

  filter(name: string) {
    return this.page
      .getByRole('search')
      .getByRole('combobox', { name, exact: true });
  }

  card(name: string) {
    return this.page.getByRole('region', { name, exact: true });
  }

  row(name: string) {
    return this.page.getByRole('row').filter({
      has: this.page.getByRole('rowheader', { name, exact: true }),
    });
  }

  total(health: string) {
    return this.page
      .getByRole('list', { name: 'Components by health' })
      .getByRole('link', { name: health });
  }
}
