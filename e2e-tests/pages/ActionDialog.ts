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

  get phases() {
    return this.root
      .getByRole('list', { name: 'Phases' })
      .getByRole('listitem');
  }

  choice(name: string | RegExp) {
    return this.root.getByRole('checkbox', { name });
  }

  async acceptUnknownEffects() {
    await this.root.locator('[type=submit]').waitFor();
    for (const effect of await this.choice(/^I accept/).all())
      await effect.check();
  }

  button(name: string) {
    return this.root.getByRole('button', { name, exact: true });
  }

  async confirm(name: string) {
    await this.name.fill(name);
    await this.name.press('Enter');
  }
}
