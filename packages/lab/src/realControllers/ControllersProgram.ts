import { mkdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { ServerProcess } from '../controlPlane/ServerProcess';
import type { StandInContext } from '../standIns/runtime/StandInContext';
import { controllerAnswers, prepareFor } from './controllerAnswers';
import type { GitOpsTool } from './gitOpsTools';

export interface ControllersConfig {
  /** An absolute path. */
  program: string;
  tools: GitOpsTool[];
  /** The starter's PATH. */
  searchPath: string;
}

const startTimeoutMs = 180_000;
const stopTimeoutMs = 10_000;

/** The user's program that runs real controllers in the stand-ins' place. */
export class ControllersProgram {
  private process?: ServerProcess;

  constructor(private readonly onCrash: (error: Error) => void) {}

  /** Resolves once each tool's controller answers. */
  async start(
    { client, paths, kubeconfig, helmBinary, git }: StandInContext,
    { program, tools, searchPath }: ControllersConfig,
    proxyUrl: string,
  ): Promise<void> {
    await Promise.all(tools.map(tool => prepareFor(client, tool)));
    mkdirSync(paths.controllers);
    this.process = new ServerProcess({
      binary: program,
      flags: {},
      env: {
        LAB_TOOLS: tools.join(','),
        LAB_LOGS: paths.logs,
        KUBECONFIG: kubeconfig,
        HOME: paths.controllers,
        TMPDIR: paths.controllers,
        PATH: [dirname(helmBinary), dirname(git.binary), searchPath].join(
          delimiter,
        ),
        // Go reads either spelling, and Git only the lower-case one.
        http_proxy: proxyUrl,
        https_proxy: proxyUrl,
      },
      logFile: join(paths.logs, 'controllers.log'),
      onCrash: this.onCrash,
    });
    this.process.start();
    await Promise.all(
      tools.map(async tool => {
        if (!(await controllerAnswers(client, tool, startTimeoutMs)))
          throw new Error(
            `${program} runs, but no controller answers for ${tool}`,
          );
      }),
    );
  }

  async stop(): Promise<void> {
    await this.process?.stop(stopTimeoutMs);
  }
}
