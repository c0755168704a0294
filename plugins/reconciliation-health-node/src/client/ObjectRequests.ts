import type { GroupKind, Ref } from 'reconciliation-health-engine';
import type { ClusterConnection } from '../connection/ClusterConnection';
import { ClusterRequestError } from '../connection/ClusterRequestError';
import { pathSegment } from '../connection/pathSegment';
import { type JsonRequest, requestJson } from '../connection/requestJson';
import { ApiDiscovery, type WantedKind } from '../read/ApiDiscovery';
import { apiPath, type ServedKind } from '../read/Collection';
import { withKnownVersions } from '../read/withKnownVersions';
import type { RawObject } from './RawObject';

const discoveryLimits = { timeoutMs: 15_000 };

export function basePath(
  { apiVersion, plural, namespaced }: ServedKind,
  namespace: string | undefined,
): string {
  const scope = namespaced
    ? `/namespaces/${pathSegment(namespace, 'namespace')}`
    : '';
  return `${apiPath(apiVersion)}${scope}/${pathSegment(plural, 'resource')}`;
}

/** Sends requests about single objects. Discovery is cached, but only a fresh look may say that a kind is absent. */
export class ObjectRequests {
  private discovery?: Promise<ApiDiscovery>;

  constructor(private readonly connection: ClusterConnection) {}

  /** Gives nothing for a kind that the cluster does not serve. */
  async locate(kind: WantedKind): Promise<ServedKind | undefined> {
    const cached = await this.discovery?.catch(() => undefined);
    const known = await cached?.locate(kind);
    if (known?.state === 'served') return known.served;

    this.discovery = ApiDiscovery.fetch(this.connection, discoveryLimits, {
      aggregated: true,
    });
    const location = await (await this.discovery).locate(kind);
    if (location.state === 'not-read')
      throw new ClusterRequestError(location.reason);
    return location.state === 'served' ? location.served : undefined;
  }

  /** Gives nothing only if the API server says that there is no such object, or no such kind. */
  async send<T>(
    ref: Ref,
    request: Omit<JsonRequest, 'path'> = {},
  ): Promise<T | undefined> {
    // An object of the same name in this cluster must never answer for it.
    if (ref.cluster)
      throw new ClusterRequestError(
        `${ref.kind} ${ref.name} is in cluster ${ref.cluster}, and this client takes only refs without a cluster.`,
      );
    const name = pathSegment(ref.name, 'name');
    return this.whereServed(ref, served =>
      requestJson<T>(this.connection, {
        ...request,
        path: `${basePath(served, ref.namespace)}/${name}`,
      }),
    );
  }

  /** A few objects of a namespace, in one request. */
  async list(
    { group, kind, namespace }: GroupKind & { namespace?: string },
    selectors: Record<string, string>,
  ): Promise<RawObject[]> {
    const found = await this.whereServed({ group, kind }, async served => {
      const { items } = await requestJson<{ items: RawObject[] }>(
        this.connection,
        {
          path: `${basePath(served, namespace)}?${new URLSearchParams(
            selectors,
          )}`,
        },
      );
      return items.map(item => ({
        ...item,
        apiVersion: served.apiVersion,
        kind,
      }));
    });
    return found ?? [];
  }

  private async whereServed<T>(
    ref: GroupKind & { name?: string },
    ask: (served: ServedKind) => Promise<T>,
  ): Promise<T | undefined> {
    for (let attempt = 1; ; attempt++) {
      const served = await this.locate(withKnownVersions(ref));
      if (!served) return undefined;
      try {
        return await ask(served);
      } catch (error) {
        if (!(error instanceof ClusterRequestError) || error.status !== 404)
          throw error;
        if (ref.name && error.objectName === ref.name) return undefined;
        if (attempt === 2) throw error;
        // The path itself is unknown: the kind has gone, or moved to another version.
        this.discovery = undefined;
      }
    }
  }
}
