import { inRepository } from '../util/inRepository';
import type { Workplace } from '../util/Workplace';

/** A day on which the newest Backstage was 1.46, the oldest that is supported. */
export const OLDEST_BACKSTAGE_DAY = '2026-01-10';

/** These come with binaries only in later versions, and nothing is compiled here. */
export const PREBUILT = {
  'better-sqlite3': '^13.2.0',
  'isolated-vm': '^6.2.0',
};

/** Runs a Yarn command as on a past day. A range takes the newest that fits, so nothing else gives an old Backstage. */
export async function installAsOf(
  place: Workplace,
  day: string,
  command = 'install',
): Promise<void> {
  const days = Math.floor((Date.now() - Date.parse(day)) / 86_400_000);
  // A newer app exempts Backstage's packages from the gate.
  const script = `[ ! -f .yarnrc.yml ] || yarn config unset npmPreapprovedPackages
    yarn ${command}`;
  await place.run(`installing as of ${day}`, script, {
    // An old app's own Yarn has no such gate.
    YARN_IGNORE_PATH: '1',
    YARN_NPM_MINIMAL_AGE_GATE: `${days}d`,
    YARN_NPM_PREAPPROVED_PACKAGES: Object.keys(PREBUILT).join(),
    PATH: `${inRepository('.tools/bin')}:${process.env.PATH}`,
  });
}
