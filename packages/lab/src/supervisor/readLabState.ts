import { existsSync, readFileSync } from 'node:fs';
import { labPaths } from '../util/paths';
import type { LabState } from './protocol';
import { isProcessAlive } from '../util/isProcessAlive';

/** Gives `undefined` unless a lab runs in `dir`. */
export function readLabState(dir: string): LabState | undefined {
  const file = labPaths(dir).state;
  if (!existsSync(file)) return undefined;
  const state: LabState = JSON.parse(readFileSync(file, 'utf8'));
  return isProcessAlive(state.pid) ? state : undefined;
}
