import { copyFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRepository } from '../util/inRepository';
import { progress } from '../util/output';
import { packageBinary } from '../util/packageBinary';
import type { Scope } from '../util/Scope';
import { runProcess } from '../util/startProcess';
import { buildForScalprum } from './buildForScalprum';

export const DYNAMIC_DIR = inRepository('dist/dynamic');

/** Developer Hub has these services only as dynamic plugins, so their small clients are not in its backend. */
const CLIENTS = [
  '@backstage/plugin-notifications-node',
  '@backstage/plugin-signals-node',
];

interface Manifest {
  name: string;
  files: string[];
  dependencies: Record<string, string>;
}

/** What each plugin needs for Developer Hub, beyond what Backstage's own `package bundle` gives. */
const plugins: Record<
  string,
  (dir: string, manifest: Manifest, scope: Scope) => void | Promise<void>
> = {
  'reconciliation-health-backend'(dir, manifest) {
    copySchema(dir);
    for (const client of CLIENTS) {
      const path = join('node_modules', client);
      cpSync(inRepository(path), join(dir, path), { recursive: true });
      manifest.dependencies[client] = '*';
    }
  },
  'scaffolder-backend-module-reconciliation-health': copySchema,
  async 'reconciliation-health'(dir, manifest, scope) {
    await buildForScalprum(scope, manifest.name, dir);
    manifest.files.push('dist-scalprum');
  },
};

/** Writes each plugin to `dist/dynamic`, as a folder and as a tarball. It needs what `packAll` has built. */
export async function exportDynamicPlugins(scope: Scope): Promise<void> {
  const log = join(scope.temporaryDirectory('export'), 'export.log');
  for (const [folder, complete] of Object.entries(plugins)) {
    const name = `backstage-plugin-${folder}`;
    progress(`Exporting ${name}`);
    await runProcess(
      scope,
      `Bundling ${name}`,
      packageBinary(
        'backstage-cli',
        'package',
        'bundle',
        `--output-destination=${DYNAMIC_DIR}`,
        // The frontend is built anew, for module federation.
        ...(folder.includes('backend') ? ['--no-build'] : []),
      ),
      { cwd: inRepository('plugins', folder), log },
    );

    const dir = join(DYNAMIC_DIR, name);
    const manifestFile = join(dir, 'package.json');
    const manifest: Manifest = JSON.parse(readFileSync(manifestFile, 'utf8'));
    await complete(dir, manifest, scope);
    writeFileSync(manifestFile, JSON.stringify(manifest, null, 2));
    await runProcess(scope, 'npm pack', ['npm', 'pack', dir], {
      cwd: DYNAMIC_DIR,
      log,
    });
  }
}

/** The Hub looks for the schema under another name. Without it, our tokens would not be masked in its log. */
function copySchema(dir: string): void {
  copyFileSync(
    join(dir, 'dist/.config-schema.json'),
    join(dir, 'dist/configSchema.json'),
  );
}
