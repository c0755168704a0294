import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';

// A dynamic plugin gets these from a loader that only the main thread has.
const withoutBackstage = `
  require('@backstage/cli/config/nodeTransform.cjs');
  const Module = require('node:module');
  const load = Module._load;
  Module._load = (name, parent, ...rest) => {
    if (name.startsWith('@backstage/') && !parent.filename.includes('node_modules'))
      throw new Error(parent.filename + ' needs ' + name);
    return load(name, parent, ...rest);
  };
  require(${JSON.stringify(join(__dirname, 'scanThread.ts'))});
`;

it('loads on a thread that has none of Backstage’s packages', async () => {
  const worker = new Worker(withoutBackstage, {
    eval: true,
    workerData: 'reconciliation-health scan',
  });
  try {
    expect(await once(worker, 'message')).toEqual(['loaded']);
  } finally {
    await worker.terminate();
  }
}, 120_000);
