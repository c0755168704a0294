import http from 'node:http';
import https from 'node:https';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type {
  ClusterConnection,
  ClusterRequest,
  ClusterResponse,
} from './ClusterConnection';
import { ClusterRequestError } from './ClusterRequestError';
import { codeOf } from './failures';
import { readText } from './readText';

const defaultTimeoutMs = 30_000;
/** Long enough for the reads of one plan, and too short for a socket to die unnoticed. */
const idleSocketMs = 2_000;

const keepAlive = { keepAlive: true, timeout: idleSocketMs };

type Pools = Record<'http' | 'https', http.Agent>;

/** Where to send a request, and as whom. */
export interface Endpoint {
  baseUrl: string;
  headers: Record<string, string>;
  /** With an `agent`, such as a proxy's, no socket is shared. */
  options?: https.RequestOptions;
}

export interface EndpointSource {
  get(): Promise<Endpoint>;
  /** Called after a 401. Says whether `get` may now give other credentials. */
  renew?(): boolean;
}

/** The transport behind both ways to connect. */
export class HttpConnection implements ClusterConnection {
  private readonly underWay = new Set<AbortController>();
  private closed = false;
  private readonly pools: Pools = {
    http: new http.Agent(keepAlive),
    https: new https.Agent(keepAlive),
  };

  constructor(private readonly endpoints: EndpointSource) {}

  async request(request: ClusterRequest): Promise<ClusterResponse> {
    const response = await this.attempt(request);
    // A request that was answered with 401 had no effect, so even a write can be sent again.
    return response.status === 401 && this.endpoints.renew?.()
      ? this.attempt(request)
      : response;
  }

  close(): void {
    this.closed = true;
    this.underWay.forEach(controller => controller.abort(cancelled()));
    Object.values(this.pools).forEach(pool => pool.destroy());
  }

  private async attempt(request: ClusterRequest): Promise<ClusterResponse> {
    if (this.closed || request.signal?.aborted) throw cancelled();
    const { signal, release } = this.limit(request);
    try {
      const endpoint = await unlessAborted(this.endpoints.get(), signal);
      const message = await send(
        endpoint,
        request,
        signal,
        isPlainRead(request) ? this.pools : undefined,
      );
      const { statusCode: status = 0, headers } = message;
      const body = bodyOf(message, signal, release);
      if (status < 300) return { status, headers, body };
      const text = withoutToken(await readText(body), endpoint);
      return { status, headers, body: Readable.from([Buffer.from(text)]) };
    } catch (error) {
      release();
      throw explain(error, signal, 'The server cannot be reached');
    }
  }

  /** One signal for the timeout, the caller's signal and `close`. */
  private limit({ signal, timeoutMs = defaultTimeoutMs }: ClusterRequest) {
    const controller = new AbortController();
    const cancel = () => controller.abort(cancelled());
    const timer = setTimeout(() => controller.abort(timedOut()), timeoutMs);
    const release = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      this.underWay.delete(controller);
    };
    signal?.addEventListener('abort', cancel);
    controller.signal.addEventListener('abort', release);
    this.underWay.add(controller);
    return { signal: controller.signal, release };
  }
}

function cancelled() {
  return new ClusterRequestError('The request was cancelled.');
}

function timedOut() {
  return new ClusterRequestError('The server did not answer in time.', {
    timedOut: true,
  });
}

function explain(error: unknown, signal: AbortSignal, summary: string) {
  if (signal.aborted) return signal.reason;
  if (error instanceof ClusterRequestError) return error;
  return new ClusterRequestError(`${summary} (${codeOf(error) ?? 'no code'}).`);
}

function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    work.then(resolve, reject);
  });
}

/** A write that fails on a reused socket may or may not have been made, so it gets one of its own. */
function isPlainRead({ method = 'GET', stream }: ClusterRequest): boolean {
  return method === 'GET' && !stream;
}

function send(
  endpoint: Endpoint,
  request: ClusterRequest,
  signal: AbortSignal,
  pools?: Pools,
): Promise<http.IncomingMessage> {
  // Anything else could change the host that receives the credentials.
  if (!request.path.startsWith('/')) {
    throw new ClusterRequestError('A request path must start with a slash.');
  }
  const url = new URL(endpoint.baseUrl.replace(/\/$/, '') + request.path);
  const scheme = url.protocol === 'http:' ? 'http' : 'https';
  const options = {
    agent: pools?.[scheme] ?? false,
    ...endpoint.options,
    method: request.method ?? 'GET',
    headers: {
      Accept: 'application/json',
      'Accept-Encoding': request.stream ? 'identity' : 'gzip',
      'User-Agent': 'reconciliation-health',
      ...request.headers,
      ...(request.body && {
        'Content-Length': Buffer.byteLength(request.body),
      }),
      ...endpoint.headers,
    },
    signal,
  };
  return new Promise((resolve, reject) => {
    let isAnswered = false;
    const outgoing = { http, https }[scheme].request(url, options, message => {
      isAnswered = true;
      resolve(message);
    });
    outgoing
      .on('error', error => {
        // The server has closed an idle socket just as it was taken.
        if (
          outgoing.reusedSocket &&
          !isAnswered &&
          codeOf(error) === 'ECONNRESET'
        )
          resolve(send(endpoint, request, signal));
        else reject(error);
      })
      .end(request.body);
  });
}

async function* bodyOf(
  message: http.IncomingMessage,
  signal: AbortSignal,
  release: () => void,
): AsyncGenerator<Uint8Array> {
  try {
    yield* message.headers['content-encoding'] === 'gzip'
      ? // The pipeline hands its error to the loop that reads it.
        pipeline(message, createGunzip({ chunkSize: 2 ** 18 }), () => {})
      : message;
    signal.throwIfAborted();
  } catch (error) {
    throw explain(error, signal, 'The answer was cut off');
  } finally {
    message.destroy();
    release();
  }
}

/** Some gateways quote the request's headers in their error pages. */
function withoutToken(text: string, { headers }: Endpoint): string {
  const token = headers.Authorization?.replace(/^Bearer /, '');
  return token ? text.split(token).join('[redacted]') : text;
}
