import { execFile } from 'node:child_process';
import type { StandInContext } from '../../runtime/StandInContext';

export interface HelmResult {
  output: string;
  /** Helm's own words, if the command failed. */
  error?: string;
}

export function runHelm(
  { helmBinary, paths }: StandInContext,
  args: string[],
  input = '',
): Promise<HelmResult> {
  const env = { HOME: paths.helm, KUBECONFIG: paths.kubeconfig('admin') };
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
