import { spawn } from 'node:child_process';
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { labPaths, packageDir, repositoryDir } from '../util/paths';
import type { SupervisorConfig, SupervisorMessage } from './protocol';

/** Resolves once the lab is ready. The supervisor does not keep the caller alive. */
export async function spawnSupervisor(
  config: SupervisorConfig,
  onProgress?: (message: string) => void,
): Promise<{ stop(): Promise<void> }> {
  const { logs } = labPaths(config.dir);
  mkdirSync(logs, { recursive: true });
  const log = openSync(join(logs, 'stand-ins.log'), 'a');
  const loader = pathToFileURL(
    join(repositoryDir, 'node_modules/tsx/dist/loader.mjs'),
  ).href;
  const child = spawn(
    process.execPath,
    [
      '--import',
      loader,
      join(packageDir, 'src/supervisor/supervise.ts'),
      JSON.stringify(config),
    ],
    // Detached, so that a signal to the caller's group cannot end it before it has cleaned up.
    {
      detached: true,
      cwd: packageDir,
      stdio: ['ignore', log, log, 'ipc'],
      env: { TMPDIR: process.env.TMPDIR },
    },
  );
  closeSync(log);
  const exited = new Promise(resolve => child.once('exit', resolve));

  await new Promise<void>((resolve, reject) => {
    let cause = 'its process ended';
    child.on('message', (message: SupervisorMessage) => {
      if (message.type === 'ready') resolve();
      else if (message.type === 'failed') cause = message.text;
      else onProgress?.(message.text);
    });
    child.once('error', reject).once('exit', () => {
      if (child.pid) killGroup(child.pid);
      reject(
        new Error(`The lab did not start: ${cause}\nIts logs are in ${logs}`),
      );
    });
  });
  child.unref();
  child.channel?.unref();
  return {
    stop: async () => {
      child.kill('SIGTERM');
      await exited;
    },
  };
}

/** Covers a supervisor that was itself killed, and so left its programs behind. */
function killGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // The group is empty, as it is after every orderly stop.
  }
}
