import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { inRepository } from '../util/inRepository';
import type { Workplace } from '../util/Workplace';
import { followGuide } from './followGuide';
import { readGuide } from './readGuide';

const PLUGIN = 'backstage-plugin-reconciliation-health';

/** What Developer Hub shares with its plugins, as far as a generated app has it. */
const SHARED = [
  'react',
  'react-dom',
  'react-router',
  'react-router-dom',
  '@backstage/version-bridge',
  '@backstage/core-plugin-api',
  '@backstage/frontend-plugin-api',
  '@material-ui/core/styles',
  '@material-ui/styles',
];

interface HubWiring {
  mountPoints: {
    importName: string;
    config: { if: { anyOf: (string | object)[] } };
  }[];
  dynamicRoutes: { importName: string }[];
  scaffolderFieldExtensions: { importName: string }[];
}

/**
 * Makes a legacy app load the Scalprum build before it starts, as Developer Hub does. The install guide then mounts the
 * pages, from a module that has only the exports that the example config for the Hub names.
 */
export async function loadByScalprum(place: Workplace, plugins: string) {
  const module = `packages/app/node_modules/${PLUGIN}`;
  await place.run(
    'serving the Scalprum build',
    `mkdir -p ${module}
     cp -r "$BUILD" packages/app/public/scalprum`,
    { BUILD: join(plugins, PLUGIN, 'dist-scalprum') },
  );
  place.write(
    `${module}/index.js`,
    exportsNamedForHub()
      .map(name => `export const ${name} = window.take('${name}');\n`)
      .join(''),
  );
  await followGuide(
    place,
    readGuide('install.md').filter(({ section }) =>
      section.startsWith('Legacy'),
    ),
  );
  place.write(
    'packages/app/src/index.tsx',
    `import ReactDOM from 'react-dom/client';
    import '@backstage/ui/css/styles.css';

    const share = module => ({ '99.0.0': { loaded: true, get: async () => () => module } });
    window.__load_plugin_entry__ = async (_, container) => {
      await container.init({ ${SHARED.map(
        name => `'${name}': share(require('${name}'))`,
      )} });
      const plugin = (await container.get('PluginRoot'))();
      window.take = name => {
        if (!plugin[name]) throw new Error('The plugin has no ' + name);
        return plugin[name];
      };
      const { default: App } = await import('./App');
      ReactDOM.createRoot(document.getElementById('root')).render(<App />);
    };
    fetch('/scalprum/plugin-manifest.json').then(async response => {
      for (const file of (await response.json()).loadScripts)
        document.head.append(Object.assign(document.createElement('script'), { src: '/scalprum/' + file }));
    });`,
  );
}

/** Makes an app of the new frontend system load the remotes that the backend's loader lists. */
export async function loadByModuleFederation(place: Workplace) {
  place.write(
    'packages/app/src/remotes.ts',
    `import { createFrontendFeatureLoader } from '@backstage/frontend-plugin-api';
    import { loadModuleFederationHostShared } from '@backstage/module-federation-common';
    import { createInstance } from '@module-federation/runtime';

    export const remotes = createFrontendFeatureLoader({
      async loader() {
        const listed = await (await fetch('/.backstage/dynamic-features/remotes')).json();
        const host = createInstance({
          name: 'app',
          remotes: listed.map(({ remoteInfo }) => remoteInfo),
          shared: await loadModuleFederationHostShared(),
        });
        return Promise.all(listed.map(async ({ remoteInfo }) => (await host.loadRemote(remoteInfo.name)).default));
      },
    });`,
  );
  const app = 'packages/app/src/App.tsx';
  place.write(
    app,
    `import { remotes } from './remotes';\n${place
      .read(app)
      .replace('features: [', '$&remotes, ')}`,
  );
}

function exportsNamedForHub(): string[] {
  const { plugins } = load(
    readFileSync(
      inRepository('examples/developer-hub/dynamic-plugins.yaml'),
      'utf8',
    ),
  ) as {
    plugins: {
      pluginConfig?: {
        dynamicPlugins: { frontend: Record<string, HubWiring> };
      };
    }[];
  };
  const names = plugins
    .flatMap(one => one.pluginConfig?.dynamicPlugins.frontend[PLUGIN] ?? [])
    .flatMap(({ mountPoints, dynamicRoutes, scaffolderFieldExtensions }) => [
      ...[...mountPoints, ...dynamicRoutes, ...scaffolderFieldExtensions].map(
        ({ importName }) => importName,
      ),
      ...mountPoints.flatMap(({ config }) => config.if.anyOf),
    ]);
  return [...new Set(names)].filter(name => typeof name === 'string');
}
