import type { NotChecked, OtherCluster } from 'reconciliation-health-engine';
import type { Terminal } from '../output/Terminal';
import { InputError } from './InputError';
import { readDump } from './readDump';

export interface OtherInput {
  others: OtherCluster[];
  /** What was left out of them, and why. */
  skipped: NotChecked[];
}

/** Reads each `NAME=FILE`. A name that is given again adds a file to that cluster. */
export async function readOtherClusters(
  values: readonly string[] = [],
  { stdin }: Terminal,
): Promise<OtherInput> {
  const filesByName = new Map<string, string[]>();
  for (const value of values) {
    const [, name, file] = /^([!-<>-~]+)=(.+)$/s.exec(value) ?? [];
    if (!name || name.includes('`'))
      throw new InputError(
        `Give --other-cluster as NAME=FILE, not "${value}".`,
      );
    if (file === '-')
      throw new InputError(
        '--other-cluster takes a file. Standard input is for the first cluster.',
      );
    filesByName.set(name, [...(filesByName.get(name) ?? []), file]);
  }
  const input: OtherInput = { others: [], skipped: [] };
  for (const [name, files] of filesByName) {
    const { snapshot, skipped } = await readDump(files, stdin);
    input.others.push({ ...snapshot, identity: { name, knownAs: [name] } });
    input.skipped.push(...skipped);
  }
  return input;
}
