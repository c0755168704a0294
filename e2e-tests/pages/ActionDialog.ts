import type { Page } from '@playwright/test';

/** The dialog in which an action is planned, confirmed and followed. */
export class ActionDialog {
  constructor(private readonly page: Page) {}

  get root() {
    return this.page.getByRole('dialog');
  }

  get name() {
    return this.root.getByRole('textbox', { name: /to confirm$/ });
  }

  get status() {
    return this.root.getByRole('status');
  }

  get steps() {
    return this.root.getByRole('list', { name: 'Steps' }).getByRole('listitem');
  }

  button(name: string) {
    return this.root.getByRole('button', { name, exact: true });
  }

  async confirm(name: string) {
    await this.name.fill(name);
    await this.name.press('Enter');
  }
}
