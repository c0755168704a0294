import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';

/** One program of the lab, with its output in a log file. */
export class ServerProcess {
  private child?: ChildProcess;
  private exited: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly options: {
      binary: string;
      flags: Record<string, string | number | boolean>;
      env?: Record<string, string>;
      logFile: string;
      onCrash: (error: Error) => void;
    },
  ) {}

  start(): void {
    const { binary, flags, env, logFile, onCrash } = this.options;
    const log = openSync(logFile, 'a');
    const child = spawn(
      binary,
      Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
      // Nothing is inherited, so no ambient kubeconfig, proxy or in-cluster setting applies.
      {
        stdio: ['ignore', log, log],
        env: {
          // Memory for processor time, which tests are shorter of.
          GOGC: '400',
          GOMEMLIMIT: '1GiB',
          ETCD_UNSUPPORTED_ARCH: process.arch === 'arm64' ? 'arm64' : undefined,
          ...env,
        },
      },
    );
    closeSync(log);
    this.child = child;
    this.exited = new Promise(resolve =>
      child.once('exit', resolve).once('error', resolve),
    ).then(outcome => {
      if (this.child !== child) return;
      const lastLines = readFileSync(logFile, 'utf8')
        .trim()
        .split('\n')
        .slice(-5)
        .join('\n');
      onCrash(
        new Error(
          `${binary} stopped (${outcome ?? child.signalCode}):\n${lastLines}`,
        ),
      );
    });
  }

  /** By default kills outright: the data is disposable, and a graceful stop waits for open watches. */
  async stop(graceMs = 0): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (graceMs > 0) child?.kill('SIGTERM');
    const timer = setTimeout(() => child?.kill('SIGKILL'), graceMs);
    await this.exited;
    clearTimeout(timer);
  }
}
