import { execFile } from 'node:child_process';
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { repositoryDir } from '../util/paths';
import { messageOf } from '../util/messageOf';
import { ToolsUnavailableError } from './ToolsUnavailableError';
import { withLock } from './withLock';

export interface ToolsRequest<Binary extends string> {
  /** The folder under `.tools` to install into. */
  name: string;
  /** conda-forge package specs. */
  packages: readonly string[];
  binaries: readonly Binary[];
  onProgress?: (message: string) => void;
  /** Defaults to the repository's `.tools`. */
  toolsDir?: string;
  /** Defaults to PATH. */
  searchPath?: string;
}

const installers = ['micromamba', 'mamba', 'conda'];

/** Gives the absolute path of each binary: from PATH, else installed from conda-forge. */
export async function provideTools<Binary extends string>(
  request: ToolsRequest<Binary>,
): Promise<Record<Binary, string>> {
  const { name, packages, binaries } = request;
  const toolsDir = request.toolsDir ?? join(repositoryDir, '.tools');
  const pathDirs = (request.searchPath ?? process.env.PATH ?? '')
    .split(delimiter)
    .filter(Boolean);
  const prefix = join(toolsDir, name);
  // Written last, so that an interrupted installation is never used.
  const marker = join(prefix, '.installed');
  const find = (binary: string) =>
    findExecutable(
      binary,
      existsSync(marker) ? [...pathDirs, join(prefix, 'bin')] : pathDirs,
    );
  const missing = () => binaries.filter(binary => !find(binary));

  if (missing().length > 0) {
    const installer = installers
      .map(candidate => findExecutable(candidate, pathDirs))
      .find(Boolean);
    if (!installer) {
      throw new ToolsUnavailableError(
        missing(),
        'not on PATH, and there is no micromamba, mamba or conda to install with',
      );
    }
    mkdirSync(toolsDir, { recursive: true });
    // One at a time, since all installations share conda's package cache.
    await withLock(join(toolsDir, 'install.lock'), async () => {
      if (missing().length === 0) return;
      request.onProgress?.(
        `Installing ${packages.join(', ')} from conda-forge`,
      );
      rmSync(prefix, { recursive: true, force: true });
      const options = [
        '--yes',
        '--quiet',
        '--prefix',
        prefix,
        '--override-channels',
        '--channel',
        'conda-forge',
      ];
      try {
        await promisify(execFile)(
          installer,
          ['create', ...options, ...packages],
          { maxBuffer: Infinity },
        );
        writeFileSync(marker, packages.join('\n'));
      } catch (error) {
        throw new ToolsUnavailableError(
          missing(),
          `the installation failed. ${messageOf(error)}`,
        );
      }
    });
  }
  if (missing().length > 0) {
    throw new ToolsUnavailableError(
      missing(),
      `not part of ${packages.join(', ')}`,
    );
  }
  return Object.fromEntries(
    binaries.map(binary => [binary, find(binary)]),
  ) as Record<Binary, string>;
}

function findExecutable(binary: string, dirs: string[]): string | undefined {
  return dirs
    .map(dir => resolve(dir, binary))
    .find(path => {
      try {
        accessSync(path, constants.X_OK);
        return statSync(path).isFile();
      } catch {
        return false;
      }
    });
}
