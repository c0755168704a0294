import assert from 'node:assert/strict';
import type { Lab } from 'reconciliation-health-lab';
import { GuestClient } from '../app/GuestClient';
import type { Scope } from '../util/Scope';
import { Workplace } from '../util/Workplace';
import { createHost, hosts } from './createHost';
import { followGuide } from './followGuide';
import { blocksIn, readGuide, stepsFor } from './readGuide';
import { configureHost, startHost } from './runHost';
import { seeFinding } from './seeFinding';

const LAST_RELEASE = '60cb42e';

/** Installs the last release by its own guide, lets it scan, and then follows the upgrade guide. */
export async function tryUpgrade(scope: Scope, lab: Lab): Promise<void> {
  const release = new Workplace(scope, 'release');
  await release.run(
    `packing ${LAST_RELEASE}`,
    `git clone --quiet "$CHECKOUT" .
     git checkout --quiet ${LAST_RELEASE}
     ./yarnw tarballs`,
  );
  const place = await createHost(scope, 'upgrade', hosts.legacy, lab);
  const url = await configureHost(place, lab, {
    reconciliationHealth: {
      admins: ['user:development/guest'],
      clusters: [{ name: 'lab', namespaces: ['failed-teardown'] }],
    },
  });
  await followGuide(
    place,
    stepsFor('legacy', blocksIn(release.read('docs/install.md'))),
    { CHECKOUT: release.dir },
  );
  await place.run(
    'binding the Kubernetes plugin’s account',
    `for role in read read-cluster; do
       kubectl create clusterrolebinding backstage-$role \
         --clusterrole reconciliation-health-$role --serviceaccount backstage:backstage
     done`,
  );
  await place.run('building', 'yarn workspace app build');
  const earlier = scope.child();
  await startHost(earlier, place, url);
  const before = await failedJobAt(url);
  await earlier.close();

  await place.run('noting its files', 'git init --quiet && git add --all');
  await followGuide(place, readGuide('upgrade.md'));
  const changed = await place.run(
    'comparing its files',
    `git add --all --intent-to-add
     git diff --name-only -- . ':!yarn.lock' ':!reconciliation-health' ':!.database'`,
  );
  assert.equal(changed, '');

  await place.run('checking the types', 'yarn tsc');
  await place.run('building', 'yarn workspace app build');
  await startHost(scope, place, url);
  await seeFinding(scope, url, { name: place.name, isUpgraded: true });
  assert.deepEqual(await failedJobAt(url), before);
}

/** A finding that the database had lost would be seen for the first time again. */
async function failedJobAt(url: string) {
  const guest = await GuestClient.signIn(url);
  const { findings } = await guest.healthOf('failed-teardown');
  const finding = findings.find(({ code }) => code === 'job.failed');
  assert.ok(finding, 'The failed Job has no finding');
  return { id: finding.id, firstSeenAt: finding.firstSeenAt };
}
