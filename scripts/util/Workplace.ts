import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRepository } from './inRepository';
import { progress } from './output';
import type { Scope } from './Scope';
import { runProcess } from './startProcess';

/** An empty folder outside the checkout, and a shell in it. */
export class Workplace {
  readonly dir: string;
  private readonly log: string;

  constructor(
    private readonly scope: Scope,
    readonly name: string,
    private readonly env: NodeJS.ProcessEnv = {},
  ) {
    this.dir = scope.temporaryDirectory(`install-${name}`);
    this.log = join(scope.temporaryDirectory('install-log'), 'step.log');
  }

  read(file: string): string {
    return readFileSync(join(this.dir, file), 'utf8');
  }

  write(file: string, text: string): void {
    writeFileSync(join(this.dir, file), text);
  }

  /** Gives what the script printed. */
  async run(
    step: string,
    script: string,
    env?: NodeJS.ProcessEnv,
  ): Promise<string> {
    progress(`${this.name}: ${step}`);
    await runProcess(
      this.scope,
      step,
      ['bash', '-euo', 'pipefail', '-c', script],
      {
        cwd: this.dir,
        log: this.log,
        env: {
          CHECKOUT: inRepository(),
          // Nothing is compiled, so that no toolchain is needed.
          YARN_ENABLE_SCRIPTS: 'false',
          YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
          YARN_ENABLE_TELEMETRY: 'false',
          ...this.env,
          ...env,
        },
      },
    );
    return readFileSync(this.log, 'utf8');
  }
}
