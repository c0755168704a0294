import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { inRepository } from '../../scripts/util/inRepository';

/** A run of `./yarnw`, as from a terminal. */
export class Command {
  output = '';
  readonly exitCode: Promise<number | null>;
  private readonly child: ChildProcess;

  /** `tempDir` is its TMPDIR, and so a part of the command line of each server that it starts. */
  constructor(
    args: string[],
    private readonly tempDir: string,
    env?: NodeJS.ProcessEnv,
  ) {
    this.child = spawn(inRepository('yarnw'), args, {
      env: { ...process.env, FORCE_COLOR: '0', TMPDIR: tempDir, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.on('data', chunk => (this.output += chunk));
    }
    this.exitCode = once(this.child, 'close').then(([code]) => code);
  }

  /** Resolves with the pattern's first group, once it is printed. */
  prints(pattern: RegExp): Promise<string> {
    return new Promise((resolve, reject) => {
      const check = () => {
        const match = pattern.exec(this.output);
        if (match) resolve(match[1]);
      };
      check();
      this.child.stdout?.on('data', check);
      this.exitCode.then(() =>
        reject(
          new Error(`It ended without printing ${pattern}:\n${this.output}`),
        ),
      );
    });
  }

  ready(): Promise<string> {
    return this.prints(/Ready at (\S+)\n[^]*Ctrl-C/);
  }

  stop(signal: NodeJS.Signals): Promise<number | null> {
    this.child.kill(signal);
    return this.exitCode;
  }

  /** The command lines of its servers that are running. */
  servers(): string[] {
    return execFileSync('ps', ['-A', '-ww', '-o', 'args='], {
      encoding: 'utf8',
    })
      .split('\n')
      .filter(line => line.includes(this.tempDir));
  }
}
