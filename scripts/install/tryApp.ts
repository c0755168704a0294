import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { freePort, type Lab, provideTools } from 'reconciliation-health-lab';
import { waitForData } from '../app/waitForData';
import { kubernetesPluginConfig } from '../clusters/kubernetesPluginConfig';
import { inRepository } from '../util/inRepository';
import type { Scope } from '../util/Scope';
import { startProcess } from '../util/startProcess';
import { followGuide } from './followGuide';
import { readGuide } from './readGuide';
import { seeFinding } from './seeFinding';
import { Workplace } from './Workplace';

export type FrontendSystem = 'new' | 'legacy';

const CREATE_APP = '@backstage/create-app@0.9.2';
/** The generator would fetch a lock file from GitHub, and this test needs only a registry. */
const OFFLINE = '--import=data:text/javascript,delete%20globalThis.fetch';

/** Makes a new Backstage, follows the install guide in it, and looks at the result. */
export async function tryApp(
  scope: Scope,
  { system, lab }: { system: FrontendSystem; lab: Lab },
): Promise<void> {
  const { kubectl } = await provideTools({
    name: 'kubectl',
    packages: ['kubernetes-client=1.34'],
    binaries: ['kubectl'],
  });
  const place = new Workplace(scope, system, {
    KUBECONFIG: lab.kubeconfig('admin'),
    PATH: `${process.env.PATH}:${dirname(kubectl)}`,
  });
  await createApp(place, system);
  await followGuide(
    place,
    readGuide('install.md').filter(
      ({ section }) => system === 'legacy' || !section.startsWith('Legacy'),
    ),
  );

  const url = `http://localhost:${await freePort()}`;
  writeConfig(place, { url, lab });
  await place.run('checking the types', 'yarn tsc');
  await place.run('building', 'yarn workspace app build');
  await assertConfigSchema(place);
  const backend = startProcess(
    scope,
    [
      process.execPath,
      '--require=@backstage/cli/config/nodeTransform.cjs',
      'src/index.ts',
    ],
    {
      cwd: join(place.dir, 'packages/backend'),
      log: join(place.dir, 'backend.log'),
      env: { NODE_ENV: 'development' },
    },
  );
  const hasStarted = await Promise.race([
    waitForData(url, ['failed-teardown']).then(() => true),
    backend.exitCode.then(() => false),
  ]);
  if (!hasStarted) throw backend.failure('The backend');
  await seeFinding(scope, url, system);
}

async function createApp(place: Workplace, system: FrontendSystem) {
  await place.run(
    'creating a Backstage',
    `npm install --prefix .generator ${CREATE_APP}
     BACKSTAGE_APP_NAME=adopter node ${OFFLINE} .generator/node_modules/.bin/backstage-create-app \
       --path . --skip-install ${system === 'legacy' ? '--legacy' : ''}
     rm -r .generator`,
  );
  // From version 13, better-sqlite3 needs no compiler.
  await place.run(
    'bringing it up to date',
    `npm pkg set resolutions.better-sqlite3=^13.2.0
     yarn up '@backstage/*'`,
  );
}

/** Only what any Backstage with the Kubernetes plugin has, and nothing for ours. */
function writeConfig(
  place: Workplace,
  { url, lab }: { url: string; lab: Lab },
) {
  const cluster = { name: 'lab', url: lab.url, caData: lab.caData };
  writeFileSync(
    join(place.dir, 'app-config.local.yaml'),
    JSON.stringify({
      app: { baseUrl: url },
      backend: {
        baseUrl: url,
        listen: { host: '127.0.0.1', port: Number(new URL(url).port) },
        csp: { 'upgrade-insecure-requests': false },
      },
      catalog: {
        rules: [{ allow: ['Component', 'System', 'Group', 'User'] }],
        locations: ['org', 'entities'].map(name => ({
          type: 'file',
          target: inRepository(`examples/${name}.yaml`),
        })),
      },
      kubernetes: {
        serviceLocatorMethod: { type: 'multiTenant' },
        ...kubernetesPluginConfig({ ...cluster, token: lab.token('reader') }),
      },
    }),
  );
}

async function assertConfigSchema(place: Workplace) {
  const schema = await place.run(
    'reading the config schema',
    'yarn backstage-cli config:schema --format json',
  );
  if (!schema.includes('requireConsentToView'))
    throw new Error('The app’s config schema lacks the plugin’s keys');
}
