import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, ToolsUnavailableError } from 'reconciliation-health-lab';
import { progress } from '../util/output';
import { packageBinary } from '../util/packageBinary';
import type { Scope } from '../util/Scope';
import { runProcess } from '../util/startProcess';
import { findOnPath } from './findOnPath';

/** Gives Chromium's path: CHROMIUM_PATH, or one on PATH, or else one that it installs. */
export async function provideChromium(scope: Scope): Promise<string> {
  const { CHROMIUM_PATH } = process.env;
  if (CHROMIUM_PATH && !existsSync(CHROMIUM_PATH))
    throw new Error(`CHROMIUM_PATH is ${CHROMIUM_PATH}, which does not exist`);
  const { chromium } = await import('@playwright/test');
  const find = () =>
    CHROMIUM_PATH ||
    findOnPath(
      'chromium',
      'chromium-browser',
      'google-chrome',
      'google-chrome-stable',
    ) ||
    [chromium.executablePath()].find(existsSync);

  const installers = {
    ...(process.getuid?.() === 0 &&
      findOnPath('apt-get') && {
        'apt-get': [
          ['apt-get', 'update'],
          [
            'apt-get',
            'install',
            '--yes',
            '--no-install-recommends',
            'chromium',
            'fonts-liberation',
          ],
        ],
      }),
    Playwright: [
      packageBinary('playwright', 'install', '--no-shell', 'chromium'),
    ],
  };
  const failures: string[] = [];
  for (const [name, commands] of Object.entries(installers)) {
    if (find()) break;
    progress(`Installing Chromium with ${name}`);
    const log = join(scope.temporaryDirectory('chromium'), 'install.log');
    try {
      for (const command of commands) {
        await runProcess(scope, name, command, {
          log,
          env: { DEBIAN_FRONTEND: 'noninteractive' },
        });
      }
    } catch (error) {
      failures.push(messageOf(error));
    }
  }
  const path = find();
  if (path) return path;
  throw new ToolsUnavailableError(
    ['Chromium'],
    [
      'it is not on PATH and could not be installed. Install it, or set CHROMIUM_PATH.',
      ...failures,
    ].join('\n'),
  );
}
