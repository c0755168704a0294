import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';

/**
 * A loopback proxy in front of the lab that notes every request but a GET. `intercept(call)` may give a status to
 * answer with, `drop` to lose the request, or `mute` to pass it on and lose the answer. Access reviews go to `interceptReview`.
 */
export async function startRecorder(lab) {
  const agent = new https.Agent({
    keepAlive: true,
    // An idle socket goes before the API server would close it.
    timeout: 30_000,
    ca: Buffer.from(lab.caData, 'base64'),
  });
  const recorder = {
    writes: [],
    intercept: undefined,
    interceptReview: undefined,
  };

  const server = http.createServer(async (request, response) => {
    const { method, url: path } = request;
    // The backend asks for a socket per request. Passed on, that would cost a TLS handshake each time.
    const headers = { ...request.headers, connection: 'keep-alive' };
    const body = await buffer(request).catch(() => Buffer.alloc(0));
    const call = {
      method,
      path,
      body: body.length > 0 ? JSON.parse(body.toString()) : undefined,
      status: undefined,
    };
    // It is a POST, and stores nothing.
    const isReview = path.includes('/selfsubject');
    const verdict = await (isReview
      ? recorder.interceptReview
      : recorder.intercept)?.(call);
    if (verdict === 'drop') return;
    if (typeof verdict === 'number') {
      response
        .writeHead(verdict)
        .end(JSON.stringify({ kind: 'Status', message: `refused: ${body}` }));
      return;
    }
    if (method !== 'GET' && !isReview) recorder.writes.push(call);
    https
      .request(lab.url + path, { method, headers, agent }, answer => {
        call.status = answer.statusCode;
        if (verdict === 'mute') answer.resume();
        else answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      })
      .on('error', () => response.destroy())
      .end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return Object.assign(recorder, {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The writes that changed something other than an Event, as `METHOD resource`. */
    changes: () =>
      recorder.writes
        .filter(
          ({ path, status }) => status < 300 && !/\/events$|dryRun/.test(path),
        )
        .map(
          ({ method, path }) =>
            `${method} ${path.split('/').at(method === 'POST' ? -1 : -2)}`,
        ),
    reset() {
      Object.assign(recorder, {
        writes: [],
        intercept: undefined,
        interceptReview: undefined,
      });
    },
    async stop() {
      server.closeAllConnections();
      agent.destroy();
      await once(server.close(), 'close');
    },
  });
}
