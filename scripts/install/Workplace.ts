import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRepository } from '../util/inRepository';
import { progress } from '../util/output';
import type { Scope } from '../util/Scope';
import { runProcess } from '../util/startProcess';

/** An empty folder outside the checkout, and a shell in it. */
export class Workplace {
  readonly dir: string;
  private readonly log: string;

  constructor(
    private readonly scope: Scope,
    private readonly name: string,
    private readonly env: NodeJS.ProcessEnv = {},
  ) {
    this.dir = scope.temporaryDirectory(`install-${name}`);
    this.log = join(scope.temporaryDirectory('install-log'), 'step.log');
  }

  /** Gives what the script printed. */
  async run(step: string, script: string): Promise<string> {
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
        },
      },
    );
    return readFileSync(this.log, 'utf8');
  }
}
