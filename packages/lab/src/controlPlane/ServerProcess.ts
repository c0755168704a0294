import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';

/** One program of the control plane, with its output in a log file. */
export class ServerProcess {
  private child?: ChildProcess;
  private exited: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly options: {
      binary: string;
      flags: Record<string, string | number | boolean>;
      logFile: string;
      onCrash: (error: Error) => void;
    },
  ) {}

  start(): void {
    const { binary, flags, logFile, onCrash } = this.options;
    const log = openSync(logFile, 'a');
    const child = spawn(
      binary,
      Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`),
      // Nothing is inherited, so no ambient kubeconfig, proxy or in-cluster setting applies.
      {
        stdio: ['ignore', log, log],
        env: {
          // Memory for processor time, which tests are shorter of.
          GOGC: '200',
          ETCD_UNSUPPORTED_ARCH: process.arch === 'arm64' ? 'arm64' : undefined,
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

  /** Kills outright: the data is disposable, and a graceful stop waits for open watches. */
  async stop(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    child?.kill('SIGKILL');
    await this.exited;
  }
}
