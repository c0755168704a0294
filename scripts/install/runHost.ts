import { join } from 'node:path';
import { freePort, type Lab } from 'reconciliation-health-lab';
import { waitForData } from '../app/waitForData';
import { kubernetesPluginConfig } from '../clusters/kubernetesPluginConfig';
import { inRepository } from '../util/inRepository';
import type { Scope } from '../util/Scope';
import { startProcess } from '../util/startProcess';
import type { Workplace } from '../util/Workplace';

export const BACKEND_LOG = 'backend.log';

/** Writes only what any Backstage with the Kubernetes plugin has, and nothing for ours. Gives the app's URL. */
export async function configureHost(
  place: Workplace,
  lab: Lab,
  more?: object,
): Promise<string> {
  const port = await freePort();
  const url = `http://localhost:${port}`;
  // The account has no rights until the guide gives it some.
  const token = await place.run(
    'making the Kubernetes plugin’s account',
    `for object in 'namespace backstage' 'serviceaccount backstage --namespace backstage'; do
       kubectl get $object &>/dev/null || kubectl create $object >/dev/null
     done
     kubectl create token backstage --namespace backstage --duration 2h`,
  );
  place.write(
    'app-config.local.yaml',
    JSON.stringify({
      ...more,
      app: { baseUrl: url },
      backend: {
        baseUrl: url,
        listen: { host: '127.0.0.1', port },
        csp: { 'upgrade-insecure-requests': false },
        database: { connection: { directory: join(place.dir, '.database') } },
      },
      catalog: {
        rules: [
          { allow: ['Component', 'System', 'Group', 'User', 'Template'] },
        ],
        locations: ['org', 'entities', 'templates/decommission'].map(name => ({
          type: 'file',
          target: inRepository(`examples/${name}.yaml`),
        })),
      },
      kubernetes: {
        serviceLocatorMethod: { type: 'multiTenant' },
        ...kubernetesPluginConfig({
          name: 'lab',
          url: lab.url,
          caData: lab.caData,
          token: token.trim(),
        }),
      },
    }),
  );
  return url;
}

/** Starts the backend, which also serves the built frontend, and resolves once it has scanned the lab. */
export async function startHost(
  scope: Scope,
  place: Workplace,
  url: string,
): Promise<void> {
  const backend = startProcess(
    scope,
    [
      process.execPath,
      '--no-node-snapshot',
      '--require=@backstage/cli/config/nodeTransform.cjs',
      'src/index.ts',
    ],
    {
      cwd: join(place.dir, 'packages/backend'),
      log: join(place.dir, BACKEND_LOG),
      env: { NODE_ENV: 'development' },
    },
  );
  const hasStarted = await Promise.race([
    waitForData(url, ['failed-teardown']).then(() => true),
    backend.exitCode.then(() => false),
  ]);
  if (!hasStarted) throw backend.failure('The backend');
}
