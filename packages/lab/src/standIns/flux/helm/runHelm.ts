import { execFile } from 'node:child_process';
import { join } from 'node:path';
import type { KubeClient } from '../../../kube/KubeClient';
import { packageDir } from '../../../util/paths';
import type { StandInContext } from '../../runtime/StandInContext';

export const helmPluginsDir = join(packageDir, 'helmPlugins');

export interface HelmResult {
  output: string;
  /** Helm's own words, if the command failed. */
  error?: string;
}

/** Runs Helm in the client's cluster, and as its user. */
export function runHelm(
  context: StandInContext,
  { connection, user }: KubeClient,
  args: string[],
  input = '',
): Promise<HelmResult> {
  const { helmBinary, paths, kubeconfig } = context.remote(connection);
  const env = {
    HOME: paths.helm,
    KUBECONFIG: kubeconfig,
    HELM_KUBEASUSER: user,
    HELM_PLUGINS: helmPluginsDir,
    NODE: process.execPath,
  };
  return new Promise(resolve => {
    const child = execFile(
      helmBinary,
      args,
      { env },
      (failure, output, log) => {
        const words = log
          .match(/^Error: (?:[A-Z]+ FAILED: )?([^]*)/m)?.[1]
          .trim();
        resolve({
          output,
          error: failure ? words ?? failure.message : undefined,
        });
      },
    );
    // Helm may exit without reading its input. The callback above reports why.
    child.stdin?.on('error', () => {}).end(input);
  });
}
