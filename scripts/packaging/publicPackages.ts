import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inRepository } from '../util/inRepository';

export interface PublicPackage {
  name: string;
  /** From the root of the repository. */
  folder: string;
  /** The source file behind each name that can be imported. */
  entryPoints: Record<string, string>;
}

interface Manifest {
  name: string;
  private?: boolean;
  types?: string;
  exports?: Record<string, string>;
}

export function publicPackages(): PublicPackage[] {
  return ['packages', 'plugins']
    .flatMap(parent =>
      readdirSync(inRepository(parent)).map(name => join(parent, name)),
    )
    .flatMap(folder => {
      const manifest: Manifest = JSON.parse(
        readFileSync(inRepository(folder, 'package.json'), 'utf8'),
      );
      const { name, types, exports = { '.': types } } = manifest;
      const entryPoints = Object.fromEntries(
        Object.entries(exports).flatMap(([path, file]) =>
          file?.endsWith('.ts') ? [[join(name, path), join(folder, file)]] : [],
        ),
      );
      return manifest.private ? [] : [{ name, folder, entryPoints }];
    });
}
