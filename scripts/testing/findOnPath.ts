import { accessSync, constants } from 'node:fs';
import { delimiter, resolve } from 'node:path';

/** The first of these programs that is on PATH. */
export function findOnPath(...names: string[]): string | undefined {
  const dirs = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names
    .flatMap(name => dirs.map(dir => resolve(dir, name)))
    .find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
