import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import {
  type Lab,
  provideLabTools,
  provideTools,
} from 'reconciliation-health-lab';
import {
  installAsOf,
  OLDEST_BACKSTAGE_DAY,
  PREBUILT,
} from '../packaging/installAsOf';
import type { Scope } from '../util/Scope';
import { Workplace } from '../util/Workplace';

export interface Host {
  /** The version of `@backstage/create-app`. */
  generator: string;
  flags?: string;
  system: 'new' | 'legacy';
  /** A past day to install it as on, and the `backend-plugin-api` that this must give. Default: the newest packages. */
  asOf?: { day: string; pluginApi: string };
  /** How each line begins that start-up must give about a feature that is off. */
  off: string[];
}

export const hosts = {
  oldest: {
    generator: '0.7.7',
    system: 'legacy',
    asOf: { day: OLDEST_BACKSTAGE_DAY, pluginApi: '1.6.0' },
    off: ['Metrics'],
  },
  'oldest-new': {
    generator: '0.9.1',
    system: 'new',
    asOf: { day: '2026-09-10', pluginApi: '1.10.0' },
    off: [],
  },
  legacy: { generator: '0.9.2', flags: '--legacy', system: 'legacy', off: [] },
  new: { generator: '0.9.2', system: 'new', off: [] },
} satisfies Record<string, Host>;

/** The generator would fetch a lock file from GitHub, and this test needs only a registry. */
const OFFLINE = '--import=data:text/javascript,delete%20globalThis.fetch';

/** Generates and installs a Backstage that has nothing of ours. Nor has the lab, which its shell reaches as an admin. */
export async function createHost(
  scope: Scope,
  name: string,
  { generator, flags = '', asOf }: Host,
  lab: Lab,
): Promise<Workplace> {
  const { kubectl } = await provideTools({
    name: 'kubectl',
    packages: ['kubernetes-client=1.34'],
    binaries: ['kubectl'],
  });
  const { helm } = await provideLabTools();
  const place = new Workplace(scope, name, {
    KUBECONFIG: lab.kubeconfig('admin'),
    PATH: `${process.env.PATH}:${dirname(kubectl)}:${dirname(helm)}`,
  });
  await place.run(
    'removing the lab’s own accounts',
    `kubectl delete serviceaccount reader actor --namespace reconciliation-health
     kubectl get clusterrole,clusterrolebinding --output name | grep /reconciliation-health | xargs kubectl delete`,
  );
  await place.run(
    'creating a Backstage',
    `npm install --prefix .generator @backstage/create-app@${generator}
     BACKSTAGE_APP_NAME=adopter node ${OFFLINE} .generator/node_modules/.bin/backstage-create-app \
       --path . --skip-install ${flags}
     rm -r .generator`,
  );
  const manifest: { resolutions: object } = JSON.parse(
    place.read('package.json'),
  );
  Object.assign(manifest.resolutions, PREBUILT);
  place.write('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
  if (!asOf) {
    await place.run('installing the newest', "yarn up '@backstage/*'");
    return place;
  }
  await installAsOf(place, asOf.day);
  await place.run('installing with its own Yarn', 'yarn install');
  const { version }: { version: string } = JSON.parse(
    place.read('node_modules/@backstage/backend-plugin-api/package.json'),
  );
  assert.equal(version, asOf.pluginApi);
  return place;
}
