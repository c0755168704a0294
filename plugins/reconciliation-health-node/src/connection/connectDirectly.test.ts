import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { connectDirectly } from './connectDirectly';
import { requestJson } from './requestJson';

const secret = 'kq7-first-token';
let dir;
let url;
let accepted;

// Stands for a gateway that quotes the credential which it rejects.
const server = createServer(({ url: path, headers }, response) => {
  if (path === '/silent') return;
  if (path === '/unfinished') {
    response.write('{');
    return;
  }
  const isAccepted = headers.authorization === `Bearer ${accepted}`;
  response.statusCode = isAccepted ? 200 : 401;
  response.end(
    isAccepted ? '{}' : `unknown ${headers.authorization?.slice(7)}`,
  );
});

beforeAll(async () => {
  await new Promise(done => server.listen(0, '127.0.0.1', done));
  url = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => server.close());
beforeEach(() => {
  dir = mkdtempSync(join(tmpdir(), 'connection-'));
  accepted = secret;
});
afterEach(() => rmSync(dir, { recursive: true }));

function write(name, text) {
  writeFileSync(join(dir, name), text);
  return join(dir, name);
}

function kubeconfigFor(user, overrides = {}) {
  const config = {
    'current-context': 'test',
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
    clusters: [
      {
        name: 'test',
        cluster: { server: url, 'insecure-skip-tls-verify': true },
      },
    ],
    users: [{ name: 'test', user }],
    ...overrides,
  };
  return write('kubeconfig', JSON.stringify(config));
}

const plugin = script => ({
  exec: { command: process.execPath, args: ['-e', script] },
});
const get = (connection, options = {}) =>
  requestJson(connection, { path: '/', ...options });
const withToken = () =>
  connectDirectly({ url, token: secret, skipTLSVerify: true });

describe('connectDirectly', () => {
  it.each([
    ['an inline token', token => ({ token })],
    [
      'a token file beside the kubeconfig',
      token => write('token', `${token}\n`) && { tokenFile: 'token' },
    ],
    [
      'a credential plugin',
      token =>
        plugin(
          `console.log(JSON.stringify({ status: { token: fs.readFileSync(${JSON.stringify(
            write('token', token),
          )}, 'utf8') } }))`,
        ),
    ],
  ])(
    'picks up the rotation of %s',
    async (_, userWith) => {
      const connection = await connectDirectly({
        kubeconfig: kubeconfigFor(userWith(secret)),
      });
      await expect(get(connection)).resolves.toEqual({});
      accepted = 'second-token';
      kubeconfigFor(userWith(accepted));
      await expect(get(connection)).resolves.toEqual({});
    },
    30_000,
  );

  it('runs a credential plugin once for requests that start together', async () => {
    const runs = JSON.stringify(write('runs', ''));
    const script = `fs.appendFileSync(${runs}, 'x'); console.log(JSON.stringify({ status: { token: fs.readFileSync(${runs}, 'utf8') } }))`;
    accepted = 'x';
    const connection = await connectDirectly({
      kubeconfig: kubeconfigFor(plugin(script)),
    });
    await Promise.all([get(connection), get(connection), get(connection)]);
    expect(readFileSync(join(dir, 'runs'), 'utf8')).toBe('x');
  });

  it.each([
    [
      'a missing file',
      () => ({ kubeconfig: join(dir, 'none') }),
      /cannot be read \(ENOENT\)/,
    ],
    [
      'broken YAML',
      () => ({
        kubeconfig: write('broken', `users:\n- token: ${secret}: x\n`),
      }),
      /not valid YAML at line 2/,
    ],
    [
      'an empty file',
      () => ({ kubeconfig: write('empty', '') }),
      /not a valid kubeconfig/,
    ],
    [
      'no current context',
      () => ({ kubeconfig: kubeconfigFor({}, { 'current-context': '' }) }),
      /no current context/,
    ],
    [
      'an unknown context',
      () => ({ kubeconfig: kubeconfigFor({}), context: 'other' }),
      /no context "other"/,
    ],
    [
      'a missing token file',
      () => ({ kubeconfig: kubeconfigFor({ tokenFile: 'none' }) }),
      /need .*none \(ENOENT\)/,
    ],
    [
      'a plugin that fails',
      () => ({
        kubeconfig: kubeconfigFor(
          plugin(`console.error('${secret}'); process.exit(1)`),
        ),
      }),
      /credential plugin .* failed/,
    ],
    [
      'a plugin that prints no JSON',
      () => ({ kubeconfig: kubeconfigFor(plugin(`console.log('${secret}')`)) }),
      /credential plugin .* failed/,
    ],
    [
      'an address without a scheme',
      () => ({ url: url.slice(7), token: secret }),
      /not an http or https URL/,
    ],
    ['plain http', () => ({ url, token: secret }), /needs skipTLSVerify/],
    [
      'a rejected token',
      () => ({ url, token: `${secret}-old`, skipTLSVerify: true }),
      /rejected \(401\)/,
    ],
  ])('explains %s without a credential', async (_, options, message) => {
    const error = await connectDirectly(options())
      .then(get)
      .catch(caught => caught);
    expect(error.message).toMatch(message);
    expect(inspect(error)).not.toContain(secret);
  });

  it('refuses in-cluster credentials outside of a pod', async () => {
    const environment = jest.replaceProperty(process, 'env', {});
    await expect(connectDirectly({ inCluster: true })).rejects.toThrow(
      'only in a pod',
    );
    environment.restore();
  });

  it.each(['/silent', '/unfinished'])('gives up on %s', async path => {
    await expect(
      get(await withToken(), { path, timeoutMs: 200 }),
    ).rejects.toMatchObject({ timedOut: true });
  });

  it('ends requests on close, and refuses further ones', async () => {
    const connection = await withToken();
    const pending = get(connection, { path: '/silent' });
    connection.close();
    await expect(pending).rejects.toThrow('cancelled');
    await expect(get(connection)).rejects.toThrow('cancelled');
  });
});
