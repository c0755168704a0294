import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { inRepository } from '../util/inRepository';

/** Changes whenever anything changes that goes into the frontend's build. */
export function hashFrontendSources(): string {
  const files = [
    inRepository('yarn.lock'),
    inRepository('app-config.yaml'),
    ...[...workspacesUsedBy(inRepository('packages/app'))].flatMap(sourcesOf),
  ];
  const hash = createHash('sha256');
  for (const file of files.sort()) {
    hash
      .update(`${relative(inRepository(), file)}\0`)
      .update(readFileSync(file));
  }
  return hash.digest('hex').slice(0, 16);
}

function workspacesUsedBy(dir: string, found = new Set<string>()): Set<string> {
  if (found.has(dir)) return found;
  found.add(dir);
  const manifest: { dependencies?: Record<string, string> } = JSON.parse(
    readFileSync(join(dir, 'package.json'), 'utf8'),
  );
  for (const [name, range] of Object.entries(manifest.dependencies ?? {})) {
    if (range.startsWith('workspace:')) {
      workspacesUsedBy(realpathSync(inRepository('node_modules', name)), found);
    }
  }
  return found;
}

function sourcesOf(workspace: string): string[] {
  const present = (...names: string[]) =>
    names.map(name => join(workspace, name)).filter(existsSync);
  const sources = present('src', 'public')
    .flatMap(dir => readdirSync(dir, { recursive: true, withFileTypes: true }))
    .filter(entry => entry.isFile())
    .map(entry => join(entry.parentPath, entry.name))
    .filter(file => !/\.test\.|__testUtils__/.test(relative(workspace, file)));
  return [...present('package.json', 'config.d.ts'), ...sources];
}
