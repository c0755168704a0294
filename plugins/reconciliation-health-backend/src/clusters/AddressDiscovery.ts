import type {
  AuthService,
  LoggerService,
  RootConfigService,
} from '@backstage/backend-plugin-api';
import type { Config } from '@backstage/config';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { readServerUrl } from 'backstage-plugin-reconciliation-health-node';
import type { Knex } from 'knex';
import { comparableName } from 'reconciliation-health-engine';
import type { DirectAccess, Settings } from '../config/Settings';
import { AddressStore, type ClusterAddress } from '../database/AddressStore';
import { describeError } from '../util/describeError';

const API_SERVER = 'kubernetes.io/api-server';

type Source = ClusterAddress['source'];
/** By cluster. Without a URL, it could not be read and the stored one stands. */
type Urls = [cluster: string, url: string | undefined][];

/** Keeps the stored URLs current. The Kubernetes plugin does not tell them, so they are read where it reads them. */
export class AddressDiscovery {
  constructor(
    private readonly options: {
      auth: AuthService;
      catalog: CatalogService;
      config: RootConfigService;
      db: Knex;
      logger: LoggerService;
      settings: Pick<Settings, 'clusters' | 'actions'>;
    },
  ) {}

  async storeConfigured(): Promise<void> {
    const { clusters, actions } = this.options.settings;
    const scanned = [...clusters.values()].flatMap(({ name, direct }) =>
      direct ? [[name, direct] as const] : [],
    );
    await this.store('scan', await this.urlsOf(scanned));
    await this.store('actions', await this.urlsOf([...actions.clusters]));
    await this.store(
      'kubernetes',
      this.locators('config')
        .flatMap(locator => locator.getOptionalConfigArray('clusters') ?? [])
        .map(one => [one.getString('name'), one.getOptionalString('url')]),
    );
  }

  async storeCatalogued(): Promise<void> {
    const { auth, catalog } = this.options;
    if (this.locators('catalog').length === 0) return this.store('catalog', []);
    const { items } = await catalog.getEntities(
      {
        filter: { kind: 'Resource', 'spec.type': 'kubernetes-cluster' },
        fields: ['metadata.name', 'metadata.annotations'],
      },
      { credentials: await auth.getOwnServiceCredentials() },
    );
    return this.store(
      'catalog',
      items.map(({ metadata }) => [
        metadata.name,
        metadata.annotations?.[API_SERVER],
      ]),
    );
  }

  private locators(type: string): Config[] {
    return (
      this.options.config.getOptionalConfigArray(
        'kubernetes.clusterLocatorMethods',
      ) ?? []
    ).filter(locator => locator.getOptionalString('type') === type);
  }

  /** A pod's own address for its cluster means nothing in another. */
  private urlsOf(
    accesses: (readonly [cluster: string, access: DirectAccess])[],
  ): Promise<Urls> {
    return Promise.all(
      accesses
        .filter(([, access]) => !('inCluster' in access))
        .map(async ([cluster, access]): Promise<Urls[number]> => {
          try {
            return [cluster, await readServerUrl(access)];
          } catch (error) {
            this.options.logger.debug(
              `Could not read the URL of ${cluster}: ${describeError(error)}`,
            );
            return [cluster, undefined];
          }
        }),
    );
  }

  private async store(source: Source, found: Urls): Promise<void> {
    const store = new AddressStore(this.options.db);
    const known = (await store.list()).filter(one => one.source === source);
    const urls = new Map(found);
    for (const [cluster, given] of urls) {
      if (!given || !/^https?:/i.test(given) || !URL.canParse(given)) continue;
      // This also drops a password.
      const url = comparableName(given);
      if (!known.some(one => one.cluster === cluster && one.url === url))
        await store.put({ cluster, source, url });
    }
    for (const address of known)
      if (!urls.has(address.cluster)) await store.remove(address);
  }
}
