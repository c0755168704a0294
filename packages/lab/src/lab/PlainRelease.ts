import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { kinds } from '../kube/kinds';
import { provideLabTools } from '../tools/provideLabTools';
import { chartsDir, labPaths } from '../util/paths';
import type { Lab } from './Lab';

interface Revision {
  revision: number;
  status: string;
}

/** A Helm command, and for an install or an upgrade, all that the release is to hold. */
export interface HelmCommand {
  verb: 'install' | 'upgrade' | 'rollback' | 'uninstall';
  objects?: object[];
  flags?: string[];
}

/** A release that the real Helm installs from the command line, as a pipeline would. */
export class PlainRelease {
  constructor(
    private readonly lab: Lab,
    readonly namespace: string,
    readonly name: string,
  ) {}

  /** Rejects with Helm's own words. */
  async run(command: HelmCommand): Promise<void> {
    await this.helm(this.argumentsOf(command), { objects: command.objects });
  }

  /** Installs one of the lab's charts. */
  async install(chart: string, values: object): Promise<void> {
    await this.helm(
      ['install', this.name, join(chartsDir, chart), '--values=-'],
      values,
    );
  }

  /** Starts a command that has to wait for something, and kills Helm once `isDue` holds. */
  async kill(
    command: HelmCommand,
    isDue: () => Promise<unknown>,
  ): Promise<void> {
    const killing = new AbortController();
    const args = [...this.argumentsOf(command), '--wait'];
    const ended = this.helm(
      args,
      { objects: command.objects },
      killing.signal,
    ).then(
      () => 'It succeeded.',
      (error: Error) => error.message,
    );
    try {
      await this.lab.waitFor('the moment to kill Helm', isDue, 120_000);
    } catch (error) {
      killing.abort();
      throw new Error(`${error} Helm: ${await ended}`);
    }
    killing.abort();
    await ended;
  }

  /** As `helm history` gives it, oldest first. */
  async history(): Promise<Revision[]> {
    return JSON.parse(await this.helm(['history', this.name, '-o', 'json']));
  }

  /** Whether `helm list` shows it, in any state. */
  async isListed(): Promise<boolean> {
    const names = await this.helm(['list', '--short']);
    return names.split('\n').includes(this.name);
  }

  /** What `helm get` gives of one revision. */
  get(part: 'manifest' | 'values', revision: number): Promise<string> {
    return this.helm(['get', part, this.name, `--revision=${revision}`]);
  }

  recordRef(revision: number) {
    const name = `sh.helm.release.v1.${this.name}.v${revision}`;
    return { ...kinds.secret, namespace: this.namespace, name };
  }

  private argumentsOf({ verb, objects, flags = [] }: HelmCommand): string[] {
    const chart = objects ? [join(chartsDir, 'objects'), '--values=-'] : [];
    return [verb, this.name, ...chart, ...flags];
  }

  private async helm(
    args: string[],
    values: object = {},
    kill?: AbortSignal,
  ): Promise<string> {
    const { helm } = await provideLabTools();
    const env = {
      HOME: labPaths(this.lab.dir).helm,
      KUBECONFIG: this.lab.kubeconfig('admin'),
    };
    return new Promise((resolve, reject) => {
      const child = execFile(
        helm,
        [...args, '--namespace', this.namespace],
        { env },
        (error, output, log) =>
          error ? reject(new Error(log || error.message)) : resolve(output),
      );
      // Helm would catch a gentler signal, and record the failure.
      kill?.addEventListener('abort', () => child.kill('SIGKILL'));
      // Helm may exit without reading its input. The callback above reports why.
      child.stdin?.on('error', () => {}).end(JSON.stringify(values));
    });
  }
}
