import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:https';
import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import { splitApiVersion } from '../../kube/splitApiVersion';
import type { Condition, KubeObject } from '../../kube/types';
import { freePort } from '../../util/freePort';
import { messageOf } from '../../util/messageOf';
import { waitFor } from '../../util/waitFor';
import type { StandInContext } from '../runtime/StandInContext';
import { answerMetrics } from './answerMetrics';

type ApiService = KubeObject<unknown, { conditions?: Condition[] }>;
type Discovery = {
  items: { metadata: { name: string }; versions: { freshness: string }[] }[];
};

const { group, version } = splitApiVersion(kinds.podMetrics.apiVersion);
const service = { namespace: 'lab-system', name: 'metrics' };
const apiService = {
  ...kinds.apiService,
  metadata: { name: `${version}.${group}` },
};

/** Plays metrics-server, behind a real APIService. */
export class MetricsServer {
  private server?: Server;
  private port?: number;

  constructor(private readonly context: StandInContext) {}

  async start(): Promise<void> {
    if (this.server) return;
    const { client, paths } = this.context;
    const tls = {
      cert: readFileSync(paths.certificate),
      key: readFileSync(paths.certificateKey),
    };
    // Closing an idle connection would race with the API server's next use of it.
    this.server = createServer(
      { ...tls, keepAliveTimeout: 0 },
      async (request, response) => {
        const headers = { 'content-type': 'application/json' };
        try {
          const answer = await answerMetrics(this.context, request.url ?? '');
          response
            .writeHead(answer ? 200 : 404, headers)
            .end(JSON.stringify(answer ?? failure(404, 'not found')));
        } catch (error) {
          response
            .writeHead(500, headers)
            .end(JSON.stringify(failure(500, messageOf(error))));
        }
      },
    );
    this.port ??= await freePort();
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
    await client.apply({
      ...kinds.service,
      metadata: service,
      spec: { type: 'ExternalName', externalName: '127.0.0.1' },
    });
    await client.apply({
      ...apiService,
      spec: {
        group,
        version,
        service: { ...service, port: this.port },
        insecureSkipTLSVerify: true,
        groupPriorityMinimum: 100,
        versionPriority: 100,
      },
    });
    await this.whenDiscovered();
  }

  async stop(): Promise<void> {
    if (!this.server) return;
    this.server.close().closeAllConnections();
    this.server = undefined;
    await this.whenDiscovered();
  }

  /** Resolves once the API server knows whether this server is up. */
  async whenDiscovered(): Promise<void> {
    if (!this.port) return;
    const { client } = this.context;
    const isUp = !!this.server;
    await waitFor(`the metrics API to be ${isUp ? 'up' : 'down'}`, async () => {
      const { status } =
        (await client.get<ApiService>(refOf(apiService))) ?? {};
      const { items } = await client.json<Discovery>('/apis', {
        accept:
          'application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList',
      });
      const { versions } =
        items.find(({ metadata }) => metadata.name === group) ?? {};
      const signs = [
        status?.conditions?.[0]?.status === 'True',
        versions?.[0].freshness === 'Current',
      ];
      if (signs.every(sign => sign === isUp)) return true;
      // Left alone, the API server looks again only every 30 to 60 seconds.
      await client.patch(refOf(apiService), {
        metadata: {
          annotations: {
            'lab.reconciliation-health/checked-at': new Date().toISOString(),
          },
        },
      });
      return false;
    });
  }
}

function failure(code: number, message: string) {
  return { apiVersion: 'v1', kind: 'Status', status: 'Failure', code, message };
}
