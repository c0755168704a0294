import { resolve } from 'node:path';
import { Lab } from './Lab';
import { readLabState } from '../supervisor/readLabState';

export function connectLab(dir: string): Lab {
  const state = readLabState(dir);
  if (!state) throw new Error(`No lab is running in ${dir}`);
  return new Lab(resolve(dir), state);
}
