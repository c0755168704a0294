export { expect } from '@playwright/test';
export { test } from './fixtures';
export { commandTest } from './commandFixtures';
