import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { Lab } from 'reconciliation-health-lab';
import { DYNAMIC_DIR } from '../packaging/exportDynamicPlugins';
import { installAsOf } from '../packaging/installAsOf';
import type { Scope } from '../util/Scope';
import { checkHost } from './checkHost';
import { createHost, type Host, hosts } from './createHost';
import { followGuide } from './followGuide';
import { loadByModuleFederation, loadByScalprum } from './loadFrontend';
import { readGuide } from './readGuide';
import { BACKEND_LOG, configureHost, startHost } from './runHost';

const ADD_LOADER =
  'workspace backend add @backstage/backend-dynamic-feature-service';

/** Has Backstage's dynamic feature loader take the exported tarballs, in an app that does not install them. */
export async function tryDynamic(
  scope: Scope,
  lab: Lab,
  name: 'oldest' | 'new',
): Promise<void> {
  const host: Host = hosts[name];
  const place = await createHost(scope, `dynamic-${name}`, host, lab);
  if (host.asOf) await installAsOf(place, host.asOf.day, ADD_LOADER);
  else await place.run('adding the loader', `yarn ${ADD_LOADER}`);
  const entry = 'packages/backend/src/index.ts';
  place.write(
    entry,
    `import { dynamicPluginsFeatureLoader } from '@backstage/backend-dynamic-feature-service';\n${place
      .read(entry)
      .replace(
        'backend.start',
        'backend.add(dynamicPluginsFeatureLoader);\n$&',
      )}`,
  );

  const plugins = join(place.dir, 'dynamic-plugins-root');
  await place.run(
    'unpacking the plugins',
    `mkdir "$PLUGINS"
     for tarball in "$EXPORTS"/*.tgz; do
       name=$(basename "$tarball")
       tar -xzf "$tarball" --directory "$PLUGINS" --one-top-level="\${name%-*}" --strip-components 1
     done`,
    { EXPORTS: DYNAMIC_DIR, PLUGINS: plugins },
  );
  if (host.system === 'legacy') await loadByScalprum(place, plugins);
  else await loadByModuleFederation(place);
  await place.run('building', 'yarn workspace app build');

  const url = await configureHost(place, lab, {
    dynamicPlugins: { rootDirectory: plugins },
  });
  await followGuide(
    place,
    readGuide('install.md').filter(({ text }) => text.startsWith('helm ')),
  );
  await startHost(scope, place, url);
  await checkHost(scope, place, { url, ...host });
  assert.doesNotMatch(place.read(BACKEND_LOG), /schema is invalid/);
}
