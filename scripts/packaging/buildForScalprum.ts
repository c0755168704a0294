import { cpSync } from 'node:fs';
import { join } from 'node:path';
import type { Scope } from '../util/Scope';
import { Workplace } from '../util/Workplace';
import { installAsOf, OLDEST_BACKSTAGE_DAY } from './installAsOf';
import { publicPackages } from './publicPackages';
import { tarballOf } from './packAll';

const HUB_CLI = { '@red-hat-developer-hub/cli': '1.9.1' };

interface Manifest {
  name: string;
  version: string;
  backstage: object;
  dependencies: Record<string, string>;
  peerDependencies: Record<string, string>;
}

/**
 * Builds the packed frontend with Developer Hub's own tool, into `dist-scalprum` in `output`. The Hub shares only the
 * plugin APIs, so the rest of Backstage is bundled, in the oldest supported version: newer ones need newer APIs.
 */
export async function buildForScalprum(
  scope: Scope,
  name: string,
  output: string,
): Promise<void> {
  const place = new Workplace(scope, 'scalprum', {
    YARN_NODE_LINKER: 'node-modules',
  });
  await place.run(
    'unpacking the frontend',
    `tar -xzf "$TARBALL"
     mkdir src
     mv package/dist src/packed
     echo "export * from './packed/index.esm.js';" > src/index.ts
     echo '{}' > tsconfig.json
     touch yarn.lock`,
    { TARBALL: tarballOf(name) },
  );
  const { version, backstage, dependencies, peerDependencies }: Manifest =
    JSON.parse(place.read('package/package.json'));
  const oldest = Object.entries(peerDependencies).map(([peer, range]) => [
    peer,
    range.replace('>=', '^'),
  ]);
  const writeManifest = (more?: Record<string, string>) =>
    place.write(
      'package.json',
      JSON.stringify({
        name,
        version,
        backstage,
        main: 'src/index.ts',
        files: [],
        dependencies: { ...Object.fromEntries(oldest), ...more },
        devDependencies: HUB_CLI,
        resolutions: Object.fromEntries(
          publicPackages().map(own => [
            own.name,
            `file:${tarballOf(own.name)}`,
          ]),
        ),
      }),
    );

  writeManifest();
  await installAsOf(place, OLDEST_BACKSTAGE_DAY);
  writeManifest(dependencies);
  await place.run(
    'building',
    `yarn install
     yarn rhdh-cli plugin export --no-generate-module-federation-assets`,
  );
  cpSync(
    join(place.dir, 'dist-dynamic/dist-scalprum'),
    join(output, 'dist-scalprum'),
    { recursive: true },
  );
}
