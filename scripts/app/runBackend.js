// Usage: runBackend.js ENTRY GO_FILE [the backend's arguments]
// Loading the plugins is the slow part of a start and needs no config, so it is done while the cluster comes up.
const { existsSync } = require('node:fs');
const { createRequire } = require('node:module');
const { resolve } = require('node:path');

const [entry, goFile] = process.argv.splice(2, 2);
const requireAsBackend = createRequire(resolve('package.json'));

for (const name of Object.keys(requireAsBackend('./package.json').dependencies))
  if (name.includes('backend')) requireAsBackend(name);

const timer = setInterval(() => {
  if (!existsSync(goFile)) return;
  clearInterval(timer);
  requireAsBackend(resolve(entry));
}, 100);
