export { expect } from '@playwright/test';
export { test } from './fixtures';
export { commandTest } from './commandFixtures';
export { spokeTest } from './spokeFixtures';
export {
  expectAccessible,
  expectAccessibleInEachTheme,
} from './expectAccessible';
export { inEachTheme, setTheme } from './themes';
export { expectNoSidewaysScroll } from './expectNoSidewaysScroll';
