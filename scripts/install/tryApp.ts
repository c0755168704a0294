import assert from 'node:assert/strict';
import type { Lab } from 'reconciliation-health-lab';
import type { Scope } from '../util/Scope';
import { changesToHost } from './changesToHost';
import { checkHost } from './checkHost';
import { checkSourceAgainst } from './checkSourceAgainst';
import { createHost, hosts } from './createHost';
import { followGuide } from './followGuide';
import { readGuide, stepsFor } from './readGuide';
import { configureHost, startHost } from './runHost';

/** Makes a new Backstage, follows the install guide in it, and looks at the result. */
export async function tryApp(
  scope: Scope,
  lab: Lab,
  name: keyof typeof hosts,
): Promise<void> {
  const host = hosts[name];
  const place = await createHost(scope, name, host, lab);
  const url = await configureHost(place, lab);

  const lockfile = place.read('yarn.lock');
  await followGuide(place, stepsFor(host.system, readGuide('install.md')));
  assert.deepEqual(changesToHost(lockfile, place.read('yarn.lock')), []);

  if (name === 'oldest') await checkSourceAgainst(place);
  await place.run('checking the types', 'yarn tsc');
  await place.run('building', 'yarn workspace app build');
  const schema = await place.run(
    'reading the config schema',
    'yarn backstage-cli config:schema --format json',
  );
  assert.ok(
    schema.includes('requireConsentToView'),
    'The app’s config schema lacks the plugin’s keys',
  );
  await startHost(scope, place, url);
  await checkHost(scope, place, { url, ...host });
}
