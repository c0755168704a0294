import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, waitFor } from 'reconciliation-health-lab';

const repository = join(__dirname, '../../../..');

/** The example backend as a process of its own, with `config` on top of the example's. It is called as the guest. */
export async function startReplica(dir, config) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const [configFile, log] = ['yaml', 'log'].map(type =>
    join(dir, `replica-${port}.${type}`),
  );
  writeFileSync(
    configFile,
    JSON.stringify({
      ...config,
      app: { baseUrl: url },
      backend: { ...config.backend, baseUrl: url, listen: { port } },
    }),
  );
  const output = openSync(log, 'a');
  const child = spawn(
    process.execPath,
    [
      '--require=@backstage/cli/config/nodeTransform.cjs',
      'src/index.ts',
      ...[join(repository, 'app-config.yaml'), configFile].flatMap(file => [
        '--config',
        file,
      ]),
    ],
    {
      cwd: join(repository, 'packages/backend'),
      env: {},
      stdio: ['ignore', output, output],
    },
  );
  const exited = once(child, 'exit');

  let token;
  async function call(path, body?) {
    token ??= (await (await fetch(`${url}/api/auth/guest/refresh`)).json())
      .backstageIdentity.token;
    const response = await fetch(`${url}/api${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Bearer ${token}`,
        'content-type': 'application/json',
      },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
    return response.json();
  }

  return {
    call,
    logs: () => readFileSync(log, 'utf8'),
    ready: () =>
      waitFor(
        'a replica',
        () => call('/reconciliation-health/clusters'),
        240_000,
      ),
    signal: name => child.kill(name),
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}
