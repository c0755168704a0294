import type { Page } from '@playwright/test';

/** A component's overview and Health tab, as a user finds their way around them. */
export class HealthPage {
  constructor(private readonly page: Page) {}

  get verdict() {
    return this.card('Health').getByRole('status');
  }

  get findings() {
    return this.card('Findings').getByRole('article', { name: /./ });
  }

  /** All of ours, on the tab and on the retained data page. */
  get cards() {
    return this.page.locator('section[aria-label]');
  }

  get timeline() {
    return this.card('Timeline').locator('ol > li');
  }

  /** The rows of the tree that are shown, in all clusters. */
  get objects() {
    return this.card('What runs').getByRole('treeitem');
  }

  async openOverview(component: string) {
    await this.page.goto(`/catalog/default/component/${component}`);
  }

  async openTab(component: string) {
    await this.openOverview(`${component}/health`);
  }

  card(name: string) {
    return this.page.getByRole('region', { name, exact: true });
  }

  finding(code: string) {
    return this.page.getByRole('article', { name: code, exact: true });
  }
}
