import { spawn, type SpawnOptions } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { inRepository } from './inRepository';
import type { Scope } from './Scope';

export interface ProcessOptions
  extends Pick<SpawnOptions, 'cwd' | 'env' | 'uid' | 'gid'> {
  /** A file for its output, which otherwise goes to ours. */
  log?: string;
  stopSignal?: NodeJS.Signals;
  /** After this long it is killed. */
  stopTimeoutMs?: number;
}

export interface RunningProcess {
  exitCode: Promise<number>;
  /** An error that says that the process has ended, with the end of its log. */
  failure(name: string): Error;
}

/** Starts a program in a process group of its own, which ends with the scope. */
export function startProcess(
  scope: Scope,
  [program, ...args]: string[],
  {
    log,
    stopSignal = 'SIGTERM',
    stopTimeoutMs = 10_000,
    env,
    ...options
  }: ProcessOptions = {},
): RunningProcess {
  let ending = 'ended';
  const { exitCode } = scope.own(
    () => {
      const output = log ? openSync(log, 'w') : 'inherit';
      const child = spawn(program, args, {
        cwd: inRepository(),
        ...options,
        env: { ...process.env, ...env },
        stdio: ['ignore', output, output],
        detached: true,
      });
      if (output !== 'inherit') closeSync(output);
      const exited = new Promise<number>(resolve => {
        child.once('error', error => {
          ending = `could not run ${basename(program)} (${error.message})`;
          resolve(1);
        });
        child.once('exit', (code, signal) => {
          ending = signal
            ? `was ended by ${signal}`
            : `exited with code ${code}`;
          signalGroup(child.pid, 'SIGKILL');
          resolve(code ?? 1);
        });
      });
      return { child, exitCode: exited };
    },
    async ({ child, exitCode: exited }) => {
      const isRunning = () =>
        child.exitCode === null && child.signalCode === null;
      if (isRunning()) signalGroup(child.pid, stopSignal);
      await Promise.race([exited, sleep(stopTimeoutMs)]);
      if (isRunning()) signalGroup(child.pid, 'SIGKILL');
      await exited;
    },
  );
  return {
    exitCode,
    failure: name =>
      new Error(
        `${name} ${ending}.${log ? ` The end of ${log}:\n${tail(log)}` : ''}`,
      ),
  };
}

/** Runs a program to its end, and throws unless it succeeds. */
export async function runProcess(
  scope: Scope,
  name: string,
  command: string[],
  options?: ProcessOptions,
): Promise<void> {
  const running = startProcess(scope, command, options);
  if ((await running.exitCode) !== 0) throw running.failure(name);
}

function signalGroup(leader: number | undefined, signal: NodeJS.Signals): void {
  try {
    if (leader) process.kill(-leader, signal);
  } catch {
    // The group is empty already.
  }
}

function tail(file: string): string {
  return readFileSync(file, 'utf8').trimEnd().split('\n').slice(-25).join('\n');
}
