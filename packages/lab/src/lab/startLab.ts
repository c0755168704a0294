import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { repositoryDir } from '../util/paths';
import { type StandInName, standInNames } from '../standIns/standInNames';
import { spawnSupervisor } from '../supervisor/spawnSupervisor';
import { provideLabTools } from '../tools/provideLabTools';
import { claimDirectory } from './claimDirectory';
import { connectLab } from './connectLab';
import type { Lab } from './Lab';

export interface LabOptions {
  /** Defaults to a new temporary directory. It is removed when the lab stops. */
  dir?: string;
  /** Stand-ins to leave out. */
  without?: readonly string[];
  /** A directory of CRDs to use in place of the minimal ones. Defaults to `LAB_CRDS`, relative to the repository. */
  crds?: string;
  /** Lets the lab outlive this process. */
  keepRunning?: boolean;
  onProgress?: (message: string) => void;
}

export async function startLab(options: LabOptions = {}): Promise<Lab> {
  const { keepRunning = false, onProgress } = options;
  const without = (options.without ?? []).map(toStandInName);
  const crds = crdsDirectory(options.crds);
  const tools = await provideLabTools({ onProgress });
  const dir = resolve(options.dir ?? mkdtempSync(join(tmpdir(), 'lab-')));
  await claimDirectory(dir);
  await spawnSupervisor({ dir, tools, without, crds, keepRunning }, onProgress);
  return connectLab(dir);
}

function toStandInName(name: string): StandInName {
  const known = standInNames.find(candidate => candidate === name);
  if (!known)
    throw new Error(
      `Unknown stand-in "${name}". Choose from: ${standInNames.join(', ')}`,
    );
  return known;
}

function crdsDirectory(given?: string): string | undefined {
  const { LAB_CRDS } = process.env;
  const dir = given
    ? resolve(given)
    : LAB_CRDS && resolve(repositoryDir, LAB_CRDS);
  if (dir && !existsSync(dir))
    throw new Error(`The CRD directory ${dir} does not exist`);
  return dir || undefined;
}
