import { expect } from '@playwright/test';

export async function expectTemplate(guest) {
  const path = '/api/scaffolder/v2/templates/default/template/decommission';
  await expect
    .poll(async () => (await guest.fetch(`${path}/parameter-schema`)).status)
    .toBe(200);
}
