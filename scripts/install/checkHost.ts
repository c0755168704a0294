import assert from 'node:assert/strict';
import { GuestClient } from '../app/GuestClient';
import type { Scope } from '../util/Scope';
import type { Workplace } from '../util/Workplace';
import type { Host } from './createHost';
import { BACKEND_LOG } from './runHost';
import { seeFinding } from './seeFinding';

/** Checks each part of a running Backstage that has all three plugins. */
export async function checkHost(
  scope: Scope,
  place: Workplace,
  { url, off }: { url: string } & Pick<Host, 'off'>,
): Promise<void> {
  await seeFinding(scope, url, { name: place.name });

  const guest = await GuestClient.signIn(url);
  const actions = await guest.json<{ id: string }[]>(
    '/api/scaffolder/v2/actions',
  );
  assert.ok(
    actions.some(({ id }) => id === 'reconciliation-health:decommission'),
    'The scaffolder lacks the template actions',
  );

  const log = place.read(BACKEND_LOG);
  assert.deepEqual(log.match(/\w+(?= are off[:,])/g) ?? [], off);
  assert.doesNotMatch(log, /evaluated on the main thread/);
}
