import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  mkdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { freePort, provideTools, waitFor } from 'reconciliation-health-lab';
import { progress } from '../util/output';
import type { Scope } from '../util/Scope';
import { runProcess, startProcess } from '../util/startProcess';
import { findOnPath } from './findOnPath';

/** Starts a throwaway PostgreSQL on loopback, and gives its connection string. */
export async function startPostgres(scope: Scope): Promise<string> {
  const dir = scope.temporaryDirectory('postgres');
  // PostgreSQL refuses to run as root, and another user may not be able to read the checkout.
  const user = process.getuid?.() === 0 ? nobody() : undefined;
  const { initdb, postgres } = await scope.own(
    () => installPostgres(dir, user && join(dir, 'tools')),
    () => {},
  );

  progress('Starting PostgreSQL');
  const home = join(dir, 'home');
  const data = join(home, 'data');
  const passwordFile = join(home, 'password');
  const password = randomBytes(16).toString('hex');
  mkdirSync(home, { mode: 0o700 });
  writeFileSync(passwordFile, password);
  if (user) {
    chmodSync(dir, 0o755);
    for (const path of [home, passwordFile])
      chownSync(path, user.uid, user.gid);
  }

  const log = join(dir, 'postgres.log');
  const options = { ...user, cwd: home, log, env: { LC_ALL: 'C' } };
  await runProcess(
    scope,
    'initdb',
    [
      initdb,
      `--pgdata=${data}`,
      '--username=postgres',
      `--pwfile=${passwordFile}`,
      '--auth=scram-sha-256',
      '--encoding=UTF8',
      '--no-sync',
    ],
    options,
  );
  const port = await freePort();
  const settings = [
    'listen_addresses=127.0.0.1',
    `port=${port}`,
    'unix_socket_directories=',
    'fsync=off',
    'max_connections=300',
  ];
  const server = startProcess(
    scope,
    [postgres, '-D', data, ...settings.map(setting => `--${setting}`)],
    {
      ...options,
      // Unlike SIGTERM, this does not wait for clients to leave.
      stopSignal: 'SIGINT',
    },
  );
  const isReady = await Promise.race([
    waitFor('PostgreSQL', () =>
      readFileSync(log, 'utf8').includes('ready to accept connections'),
    ),
    server.exitCode.then(() => false),
  ]);
  if (!isReady) throw server.failure('PostgreSQL');
  return `postgresql://postgres:${password}@127.0.0.1:${port}`;
}

/** Prefers conda-forge's to one on PATH, which may be of any version. */
async function installPostgres(dir: string, toolsDir?: string) {
  const installer = findOnPath('micromamba', 'mamba', 'conda');
  if (installer) symlinkSync(installer, join(dir, basename(installer)));
  const umask = process.umask(0o022);
  try {
    return await provideTools({
      name: 'postgres',
      packages: ['postgresql=15'],
      binaries: ['initdb', 'postgres'],
      toolsDir,
      searchPath: installer && dir,
      onProgress: progress,
    });
  } finally {
    process.umask(umask);
  }
}

function nobody(): { uid: number; gid: number } {
  const id = (flag: string) =>
    Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}
