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

/** Resolves once the example app's pages have data. */
export async function startApp(
  scope: Scope,
  { port, logDir, dev, cluster }: AppOptions,
): Promise<RunningApp> {
  const [frontendDir, { config, components }] = await Promise.all([
    dev ? undefined : buildFrontend(scope),
    cluster,
  ]);
  const backendPort = dev ? await freePort() : port;
  const url = `http://localhost:${port}`;
  const backendUrl = `http://localhost:${backendPort}`;

  mkdirSync(logDir, { recursive: true });
  // The configuration can hold a token, so its folder is private and does not outlive the app.
  const configDir = scope.temporaryDirectory('app-config');
  const configArgs = [
    inRepository('app-config.yaml'),
    writeConfig(join(configDir, 'addresses.yaml'), {
      app: { baseUrl: url, packageName: frontendDir },
      backend: {
        baseUrl: backendUrl,
        listen: { port: backendPort },
        cors: { origin: url, credentials: true },
      },
    }),
    writeConfig(join(configDir, 'cluster.yaml'), config),
  ].flatMap(file => ['--config', file]);

  progress(`Starting Backstage. Its logs are in ${logDir}`);
  const startPackage = (name: string, command: string[]) =>
    startProcess(scope, [...command, ...configArgs], {
      cwd: inRepository('packages', name),
      log: join(logDir, `${name}.log`),
      env: { NODE_ENV: 'development', BROWSER: 'none', FORCE_COLOR: '0' },
    });
  const devServer = packageBinary('backstage-cli', 'package', 'start');
  const fromSource = [
    process.execPath,
    '--require',
    '@backstage/cli/config/nodeTransform.cjs',
    'src/index.ts',
  ];
  const crash = Promise.race([
    endOf(startPackage('backend', dev ? devServer : fromSource), 'The backend'),
    ...(dev
      ? [endOf(startPackage('app', devServer), 'The frontend server')]
      : []),
  ]);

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

function writeConfig(path: string, config: object): string {
  writeFileSync(path, JSON.stringify(config));
  return path;
}

async function endOf(running: RunningProcess, name: string): Promise<never> {
  await running.exitCode;
  throw running.failure(name);
}
