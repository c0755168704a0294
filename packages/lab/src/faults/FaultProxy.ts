import http from 'node:http';
import https from 'node:https';
import type { AddressInfo, Socket } from 'node:net';

export interface Exchange {
  url: URL;
  headers: http.IncomingHttpHeaders;
  /** The last segment of the path, such as `jobs`. */
  resource: string;
  verb: 'list' | 'watch' | 'get';
  at: number;
  response: http.ServerResponse;
  /** Stops passing on the server's answer, and leaves the client's socket open. */
  mute(): void;
}

/** Returns true if it has taken the request over. */
export type Fault = (exchange: Exchange) => boolean;

export function answer(
  { response }: Exchange,
  code: number,
  message: string,
  headers: Record<string, string> = {},
): true {
  response.writeHead(code, headers);
  response.end(JSON.stringify({ kind: 'Status', code, message }));
  return true;
}

export function failWatch(
  { response }: Exchange,
  code: number,
  message: string,
): true {
  response.end(
    `${JSON.stringify({ type: 'ERROR', object: { code, message } })}\n`,
  );
  return true;
}

/**
 * Plain HTTP on loopback in front of the lab's API server. Like Backstage's proxy, it sends an answer's headers
 * only with its first bytes.
 */
export class FaultProxy {
  fault?: Fault;
  readonly exchanges: Exchange[] = [];
  readonly sockets = new Set<Socket>();
  private readonly server = http.createServer((request, response) =>
    this.handle(request, response),
  );

  constructor(
    private readonly upstream: {
      url: string;
      caData: string;
      /** Act as the Kubernetes plugin: serve under `/proxy`, and use this token in place of the caller's. */
      pluginToken?: string;
    },
  ) {}

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async start(): Promise<this> {
    this.server.on('connection', socket => {
      this.sockets.add(socket);
      socket.on('close', () => this.sockets.delete(socket));
    });
    await new Promise<void>(done => this.server.listen(0, '127.0.0.1', done));
    return this;
  }

  async stop(): Promise<void> {
    this.server.closeAllConnections();
    await new Promise(done => this.server.close(done));
  }

  seen(verb: Exchange['verb'], resource: string): Exchange[] {
    return this.exchanges.filter(
      e => e.verb === verb && e.resource === resource,
    );
  }

  openWatches(resource?: string): Exchange[] {
    return this.exchanges.filter(
      e =>
        e.verb === 'watch' &&
        (!resource || e.resource === resource) &&
        !e.response.destroyed &&
        !e.response.writableEnded,
    );
  }

  private handle(request: http.IncomingMessage, response: http.ServerResponse) {
    const { pluginToken, caData } = this.upstream;
    const url = new URL(request.url ?? '/', this.url);
    const listOrGet = url.searchParams.has('limit') ? 'list' : 'get';
    let muted = false;
    const exchange: Exchange = {
      url,
      headers: request.headers,
      resource: url.pathname.split('/').pop() ?? '',
      verb: url.searchParams.has('watch') ? 'watch' : listOrGet,
      at: Date.now(),
      response,
      mute: () => {
        muted = true;
      },
    };
    this.exchanges.push(exchange);
    if (this.fault?.(exchange)) return;

    const path = pluginToken
      ? url.pathname.replace(/^\/proxy/, '')
      : url.pathname;
    const headers = { ...request.headers };
    if (pluginToken) headers.authorization = `Bearer ${pluginToken}`;
    const forwarded = https.request(
      this.upstream.url + path + url.search,
      {
        method: request.method,
        headers,
        ca: Buffer.from(caData, 'base64'),
        agent: false,
      },
      message => {
        response.statusCode = message.statusCode ?? 502;
        for (const [name, value] of Object.entries(message.headers)) {
          if (value) response.setHeader(name, value);
        }
        message.on('data', chunk => muted || response.write(chunk));
        message.on('end', () => muted || response.end());
        message.on('error', () => muted || response.destroy());
      },
    );
    forwarded.on('error', () => muted || response.destroy());
    response.on('close', () => forwarded.destroy());
    request.pipe(forwarded);
  }
}
