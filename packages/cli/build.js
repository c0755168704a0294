const { buildSync } = require('esbuild');
const { bin, dependencies } = require('./package.json');

// The engine and the cluster access go into the one file, so that the CLI installs without any sibling.
const { metafile } = buildSync({
  entryPoints: ['src/index.ts'],
  outfile: bin['reconciliation-health'],
  banner: { js: '#!/usr/bin/env node' },
  bundle: true,
  external: Object.keys(dependencies),
  metafile: true,
  platform: 'node',
  target: 'node22',
});

const stray = Object.keys(metafile.inputs).find(file =>
  file.includes('node_modules'),
);
if (stray) throw new Error(`${stray} belongs in the CLI's dependencies`);
