import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { withLock } from 'reconciliation-health-lab';
import { inRepository } from '../util/inRepository';
import { progress } from '../util/output';
import { packageBinary } from '../util/packageBinary';
import type { Scope } from '../util/Scope';
import { runProcess } from '../util/startProcess';
import { hashFrontendSources } from './hashFrontendSources';

const cacheDir = inRepository('.tools/frontend');
const keepUnusedForMs = 7 * 24 * 60 * 60 * 1000;

/**
 * Gives the folder of a package that holds the built frontend. Each state of the sources has its own, so a new build
 * never changes what a running app serves.
 */
export async function buildFrontend(scope: Scope): Promise<string> {
  const dir = join(cacheDir, hashFrontendSources());
  // Written last, so that an interrupted build is never used.
  const manifest = join(dir, 'package.json');
  if (!existsSync(manifest)) {
    progress(
      'Building the frontend, which is only needed when its sources have changed',
    );
    mkdirSync(cacheDir, { recursive: true });
    await withLock(`${cacheDir}.lock`, async () => {
      if (existsSync(manifest)) return;
      removeUnusedBuilds();
      await runProcess(
        scope,
        'The frontend build',
        packageBinary(
          'backstage-cli',
          'package',
          'build',
          '--config',
          inRepository('app-config.yaml'),
        ),
        { cwd: inRepository('packages/app'), log: `${cacheDir}.log` },
      );
      cpSync(inRepository('packages/app/dist'), join(dir, 'dist'), {
        recursive: true,
      });
      writeFileSync(manifest, JSON.stringify({ name: 'app', private: true }));
    });
    progress('The frontend is built');
  }
  utimesSync(dir, new Date(), new Date());
  return dir;
}

function removeUnusedBuilds(): void {
  for (const name of readdirSync(cacheDir)) {
    const dir = join(cacheDir, name);
    if (Date.now() - statSync(dir).mtimeMs > keepUnusedForMs)
      rmSync(dir, { recursive: true });
  }
}
