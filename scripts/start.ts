import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { assertPortFree } from './app/assertPortFree';
import { startApp } from './app/startApp';
import { chooseCluster } from './clusters/chooseCluster';
import { inRepository } from './util/inRepository';
import { runCommand } from './util/runCommand';

const usage = `Usage: ./yarnw start [options]

Starts the lab, and the example Backstage on it.

  --port N         Serve on this port. Default: 3000
  --kubeconfig F   Show that file's cluster, read-only, in place of the lab
  --context NAME   The context to use. Default: the file's current one
  --namespace NAME Read only this namespace of it. May be repeated
  --snapshot       Show the recorded snapshot in place of the lab
  --spoke          Add a second cluster, which the lab's Argo CD deploys to
  --state-dir DIR  Where the lab and the logs are kept. Default: .lab
  --dev            Serve from source, and reload on changes`;

runCommand(async scope => {
  const { values: options } = parseArgs({
    options: {
      port: { type: 'string', default: '3000' },
      kubeconfig: { type: 'string' },
      context: { type: 'string' },
      namespace: { type: 'string', multiple: true },
      snapshot: { type: 'boolean' },
      spoke: { type: 'boolean' },
      'state-dir': { type: 'string', default: inRepository('.lab') },
      dev: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (options.help) {
    console.log(usage);
    return 0;
  }
  const port = parsePort(options.port);
  await assertPortFree(port);
  const stateDir = resolve(options['state-dir']);
  const logDir = join(stateDir, `app-${port}`);

  const cluster = chooseCluster(scope, {
    ...options,
    labDir: join(stateDir, 'cluster'),
  });
  const { url, crash } = await startApp(scope, {
    port,
    logDir,
    dev: options.dev,
    cluster,
  });

  const { description, components } = await cluster;
  console.log(`\nReady at ${url}\n${description}\n`);
  for (const name of components) {
    console.log(`  ${url}/catalog/default/component/${name}`);
  }
  console.log('\nPress Ctrl-C to stop.');
  return crash;
});

function parsePort(text: string): number {
  const port = Number(text);
  if (!/^\d+$/.test(text) || port < 1 || port > 65535) {
    throw new Error(`--port needs a number from 1 to 65535, not "${text}".`);
  }
  return port;
}
