import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, messageOf, waitFor } from 'reconciliation-health-lab';
import type { ShownCluster } from '../clusters/ShownCluster';
import { inRepository } from '../util/inRepository';
import { progress } from '../util/output';
import { packageBinary } from '../util/packageBinary';
import type { Scope } from '../util/Scope';
import { type RunningProcess, startProcess } from '../util/startProcess';
import { buildFrontend } from './buildFrontend';
import { waitForData } from './waitForData';

export interface AppOptions {
  port: number;
  logDir: string;
  /** Serves from source, and reloads on changes. */
  dev?: boolean;
  /** Awaited while the frontend builds. */
  cluster: Promise<ShownCluster>;
}

export interface RunningApp {
  url: string;
  /** Rejects when one of the app's processes ends. */
  crash: Promise<never>;
}

const titles = { backend: 'The backend', app: 'The frontend server' };

/** Resolves once the example app's pages have data. */
export async function startApp(
  scope: Scope,
  { port, logDir, dev, cluster }: AppOptions,
): Promise<RunningApp> {
  const prepared = Promise.all([
    dev ? undefined : buildFrontend(scope),
    cluster,
  ]);
  // It is awaited below, and may fail before that.
  prepared.catch(() => {});
  const backendPort = dev ? await freePort() : port;
  const url = `http://localhost:${port}`;
  const backendUrl = `http://localhost:${backendPort}`;

  mkdirSync(logDir, { recursive: true });
  // The configuration can hold a token, so its folder is private and does not outlive the app.
  const configDir = scope.temporaryDirectory('app-config');
  const [addressesFile, clusterFile, goFile] = [
    'addresses.yaml',
    'cluster.yaml',
    'go',
  ].map(name => join(configDir, name));
  const configArgs = [
    inRepository('app-config.yaml'),
    addressesFile,
    clusterFile,
  ].flatMap(file => ['--config', file]);
  const start = (name: keyof typeof titles, command: string[]) =>
    endOf(
      startProcess(scope, [...command, ...configArgs], {
        cwd: inRepository('packages', name),
        log: join(logDir, `${name}.log`),
        env: { NODE_ENV: 'development', BROWSER: 'none', FORCE_COLOR: '0' },
      }),
      titles[name],
    );
  const ends = dev
    ? []
    : [
        start('backend', [
          process.execPath,
          '--require',
          '@backstage/cli/config/nodeTransform.cjs',
          inRepository('scripts/app/runBackend.js'),
          'src/index.ts',
          goFile,
        ]),
      ];

  const [frontendDir, { config, components }] = await Promise.race([
    prepared,
    ...ends,
  ]);
  progress(`Starting Backstage. Its logs are in ${logDir}`);
  writeConfig(addressesFile, {
    app: { baseUrl: url, packageName: frontendDir },
    backend: {
      baseUrl: backendUrl,
      listen: { port: backendPort },
      cors: { origin: url, credentials: true },
    },
  });
  writeConfig(clusterFile, config);
  writeFileSync(goFile, '');
  if (dev) {
    const devServer = packageBinary('backstage-cli', 'package', 'start');
    ends.push(start('backend', devServer), start('app', devServer));
  }
  const crash = Promise.race(ends);

  const ready = async () => {
    await waitForData(backendUrl, components);
    await waitFor('the frontend', async () => (await fetch(url)).ok, 180_000);
  };
  await Promise.race([
    crash,
    ready().catch(error => {
      throw new Error(`${messageOf(error)}\nThe logs are in ${logDir}`);
    }),
  ]);
  return { url, crash };
}

function writeConfig(path: string, config: object): void {
  writeFileSync(path, JSON.stringify(config));
}

async function endOf(running: RunningProcess, name: string): Promise<never> {
  await running.exitCode;
  throw running.failure(name);
}
