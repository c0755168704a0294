// Helm pipes what a chart rendered through this. The Flux stand-in's postRenderArgs.ts gives the argument.
const { readFileSync } = require('node:fs');
const { CORE_SCHEMA, dump, loadAll } = require('js-yaml');

const { labels, namespace, skipsHooks } = JSON.parse(process.argv[2]);
const objects = loadAll(readFileSync(0, 'utf8'), null, {
  schema: CORE_SCHEMA,
}).filter(Boolean);

for (const { metadata } of objects) {
  if (namespace) metadata.namespace ??= namespace;
  if (!(skipsHooks && metadata.annotations?.['helm.sh/hook']))
    metadata.labels = { ...metadata.labels, ...labels };
}

// Helm takes an empty answer for a fault, also when the chart rendered nothing.
const documents = objects.map(one => dump(one, { lineWidth: -1 }));
process.stdout.write(`---\n${documents.join('---\n')}`);
