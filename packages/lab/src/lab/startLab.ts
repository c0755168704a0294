import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { repositoryDir } from '../util/paths';
import type { ControllersConfig } from '../realControllers/ControllersProgram';
import { gitOpsTools } from '../realControllers/gitOpsTools';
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
  /** A program that runs real controllers in the place of the stand-ins for Flux and Argo CD. Defaults to `LAB_CONTROLLERS`, relative to the repository. */
  controllers?: string;
  /** Lets the lab outlive this process. */
  keepRunning?: boolean;
  onProgress?: (message: string) => void;
}

export async function startLab(options: LabOptions = {}): Promise<Lab> {
  const { keepRunning = false, onProgress } = options;
  const without = (options.without ?? []).map(toStandInName);
  const crds = existingPath(
    'The CRD directory',
    options.crds,
    process.env.LAB_CRDS,
  );
  const controllers = controllersConfig(options.controllers, without);
  const tools = await provideLabTools({ onProgress });
  const dir = resolve(options.dir ?? mkdtempSync(join(tmpdir(), 'lab-')));
  await claimDirectory(dir);
  await spawnSupervisor(
    { dir, tools, without, crds, controllers, keepRunning },
    onProgress,
  );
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

function controllersConfig(
  given: string | undefined,
  without: StandInName[],
): ControllersConfig | undefined {
  const { LAB_CONTROLLERS, PATH: searchPath = '' } = process.env;
  const program = existingPath(
    'The controllers’ program',
    given,
    LAB_CONTROLLERS,
  );
  const tools = gitOpsTools.filter(tool => !without.includes(tool));
  return program && tools.length > 0
    ? { program, tools, searchPath }
    : undefined;
}

function existingPath(
  what: string,
  given?: string,
  fromEnvironment?: string,
): string | undefined {
  const path = given
    ? resolve(given)
    : fromEnvironment && resolve(repositoryDir, fromEnvironment);
  if (path && !existsSync(path))
    throw new Error(`${what} ${path} does not exist`);
  return path || undefined;
}
