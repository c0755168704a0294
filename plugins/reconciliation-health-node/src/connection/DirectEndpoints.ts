import { readFile } from 'node:fs/promises';
import type { RequestOptions } from 'node:https';
import { ClusterRequestError } from './ClusterRequestError';
import type { DirectOptions } from './DirectOptions';
import { codeOf } from './failures';
import type { Endpoint, EndpointSource } from './HttpConnection';
import { type ClusterConfig, loadClusterConfig } from './loadClusterConfig';

const minRenewalGapMs = 2_000;
const maxConfigAgeMs = 10 * 60_000;
const maxCredentialWaitMs = 30_000;

/** Gives each request its credentials, and picks up rotated ones. */
export class DirectEndpoints implements EndpointSource {
  private reloadAt = Date.now() + maxConfigAgeMs;
  private renewedAt = 0;
  private pending?: { endpoint: Promise<Endpoint>; since: number };

  constructor(
    private readonly options: DirectOptions,
    private config: ClusterConfig,
  ) {}

  /** Requests that start together share one run of a credential plugin. */
  get(): Promise<Endpoint> {
    if (
      !this.pending ||
      Date.now() - this.pending.since > maxCredentialWaitMs
    ) {
      const endpoint = this.load().finally(() => {
        if (this.pending?.endpoint === endpoint) this.pending = undefined;
      });
      this.pending = { endpoint, since: Date.now() };
    }
    return this.pending.endpoint;
  }

  /** Only a fresh config makes the library drop its cached tokens and certificates. */
  renew(): boolean {
    if (Date.now() - this.renewedAt < minRenewalGapMs) return false;
    this.renewedAt = Date.now();
    this.reloadAt = 0;
    return true;
  }

  private async load(): Promise<Endpoint> {
    if (Date.now() >= this.reloadAt) {
      this.config = await loadClusterConfig(this.options);
      this.reloadAt = Date.now() + maxConfigAgeMs;
    }
    return authenticate(this.config);
  }
}

async function authenticate(config: ClusterConfig): Promise<Endpoint> {
  const { kubeConfig, server, tokenFile } = config;
  const headers: Record<string, string> = {};
  const options: RequestOptions = { headers };
  try {
    await kubeConfig.applyToHTTPSOptions(options);
    if (tokenFile) {
      headers.Authorization = `Bearer ${await readFile(tokenFile, 'utf8')}`;
    }
  } catch (error) {
    throw new ClusterRequestError(describeFailure(error, config));
  }
  if (headers.Authorization) {
    headers.Authorization = headers.Authorization.trim();
  }
  const { agent, auth, ca, cert, key, servername, rejectUnauthorized } =
    options;
  const { proxyUrl } = kubeConfig.getCurrentCluster() ?? {};
  // The library's agent keeps no socket for the next request.
  const transport = proxyUrl
    ? { agent }
    : {
        ca,
        cert,
        key,
        ...(servername && { servername }),
        ...(rejectUnauthorized === false && { rejectUnauthorized }),
      };
  return { baseUrl: server, headers, options: { ...transport, auth } };
}

/** Leaves out the error's own message, which can be a credential plugin's output. */
function describeFailure(error: unknown, { kubeConfig }: ClusterConfig) {
  const { path } = error as { path?: string };
  if (path) return `The credentials need ${path} (${codeOf(error)}).`;
  const command = kubeConfig.getCurrentUser()?.exec?.command;
  return command
    ? `The credential plugin ${command} failed. Run kubectl with the same kubeconfig to see why.`
    : 'The credentials could not be loaded.';
}
