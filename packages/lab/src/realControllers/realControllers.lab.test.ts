import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import {
  chartsUrl,
  gitUrl,
  kinds,
  type Lab,
  provideLabTools,
  startLab,
} from '..';
import { isProcessAlive } from '../util/isProcessAlive';
import { controllerAnswers, prepareFor } from './controllerAnswers';
import { conventionsOf } from './gitOpsTools';

jest.setTimeout(240_000);

/** Does the least that the lab asks of Flux: gives each GitRepository a status. */
const program = `#!/bin/sh
echo "$$ $LAB_TOOLS $http_proxy" > "$HOME/started"
while sleep 0.5; do
  for name in $(kubectl -n flux-system get gitrepositories -o name); do
    kubectl -n flux-system patch "$name" --subresource status --type merge -p '{"status":{"conditions":[
      {"type":"Ready","status":"True","reason":"Seen","message":"","lastTransitionTime":"2026-01-01T00:00:00Z"}]}}'
  done
done
`;

let lab: Lab;
let home: string;

beforeAll(async () => {
  home = mkdtempSync(join(tmpdir(), 'controllers-'));
  const controllers = join(home, 'controllers');
  writeFileSync(controllers, program, { mode: 0o700 });
  lab = await startLab({
    controllers,
    without: ['argo', 'platform', 'metrics'],
  });
});

afterAll(async () => {
  await lab?.stop();
  rmSync(home, { recursive: true });
});

async function run(tool: 'git' | 'helm', ...args: string[]) {
  const env = { HOME: home, http_proxy: lab.proxyUrl };
  const binary = (await provideLabTools())[tool];
  return (await promisify(execFile)(binary, args, { env, cwd: home })).stdout;
}

it('serves its Git to a real client', async () => {
  const object = { ...kinds.configMap, metadata: { name: 'settings' } };
  lab.git.write('shop', object);

  await run('git', 'clone', gitUrl, 'clone');

  expect(await run('git', '-C', 'clone', 'rev-parse', 'main')).toContain(
    lab.git.revision(),
  );
  expect(readFileSync(join(home, 'clone/shop/objects.yaml'), 'utf8')).toContain(
    JSON.stringify(object),
  );
});

it('serves its charts to the real Helm', async () => {
  expect(
    await run('helm', 'show', 'chart', 'web-app', '--repo', chartsUrl),
  ).toContain('name: web-app');
});

it.each([
  `${chartsUrl}/../state.json`,
  `${gitUrl}/config`,
  'http://other.lab.invalid/',
])('does not serve %s', async path => {
  const status = await new Promise((resolve, reject) =>
    get(lab.proxyUrl, { path, agent: false }, response =>
      resolve(response.resume().statusCode),
    ).on('error', reject),
  );

  expect(status).toBe(404);
});

it.each(['flux', 'argo'] as const)('announces a commit to %s', async tool => {
  const { fetcher, idleSpec, refresh } = conventionsOf[tool];
  const metadata = { namespace: 'default', name: 'listener' };
  await lab.apply({ ...fetcher, metadata, spec: idleSpec });

  lab.git.write(tool, []);

  const [[key, value]] = Object.entries(refresh(lab.git.revision()));
  const announced = await lab.waitFor('the announcement', async () => {
    const object = await lab.get({ ...fetcher, ...metadata });
    return object?.metadata.annotations?.[key] === value && object;
  });
  // No stand-in has answered.
  expect(
    announced.status?.conditions ?? announced.status?.sync,
  ).toBeUndefined();
});

it('knows which tool has a controller, and leaves no probe behind', async () => {
  await prepareFor(lab, 'argo');

  expect(await controllerAnswers(lab, 'flux', 60_000)).toBe(true);
  expect(await controllerAnswers(lab, 'argo', 500)).toBe(false);
  expect(await lab.list({ ...kinds.application, namespace: 'argocd' })).toEqual(
    [],
  );
});

it('tells the program what to play, and ends it with the lab', async () => {
  const [pid, tools, proxy] = readFileSync(
    join(lab.dir, 'controllers/started'),
    'utf8',
  )
    .trim()
    .split(' ');
  expect([tools, proxy]).toEqual(['flux', lab.proxyUrl]);
  expect(isProcessAlive(Number(pid))).toBe(true);

  await lab.stop();

  expect(isProcessAlive(Number(pid))).toBe(false);
});
