import type { Knex } from 'knex';
import { isDeepStrictEqual } from 'node:util';
import { isStale } from '../../clusters/isStale';
import { identitiesOf } from '../../clusters/listClusterIdentities';
import type { Settings } from '../../config/Settings';
import { AddressStore } from '../../database/AddressStore';
import type { StoredCluster } from '../../database/ClusterStore';
import { hash } from '../../util/hash';
import type { HubListing, HubListingRow } from './HubListing';
import { Neighbour } from './Neighbour';

/** This replica's view of all clusters, whichever replica scans them. */
export class Neighbours {
  private current: readonly Neighbour[] = [];
  private readonly listings = new Map<
    string,
    { digest: string; listing: Neighbour['listing'] }
  >();

  constructor(
    private readonly options: {
      db: Knex;
      settings: Pick<Settings, 'actions' | 'clusters' | 'staleAfterMs'>;
    },
  ) {}

  /** The very same list for as long as nothing in it changes. */
  list(): readonly Neighbour[] {
    return this.current;
  }

  async refresh(clusters: readonly StoredCluster[]): Promise<void> {
    const { db, settings } = this.options;
    const byName = new Map(clusters.map(one => [one.name, one]));
    const identities = identitiesOf(
      [...byName.keys(), ...settings.actions.clusters.keys()],
      settings.clusters,
      await new AddressStore(db).list(),
    );
    await this.readListings();
    const now = Date.now();
    const next = identities.flatMap(identity => {
      const cluster = byName.get(identity.name);
      if (!cluster) return [];
      return {
        identity,
        isStale:
          cluster.unscannableReason !== undefined ||
          isStale(cluster, now, settings.staleAfterMs),
        listing: this.listings.get(identity.name)?.listing,
      };
    });
    if (!isDeepStrictEqual(next, this.current)) this.current = next;
  }

  private async readListings(): Promise<void> {
    const table = () => this.options.db<HubListingRow>('hub_listings');
    const changed = (await table().select('hub', 'digest'))
      .filter(({ hub, digest }) => this.listings.get(hub)?.digest !== digest)
      .map(({ hub }) => hub);
    if (changed.length === 0) return;
    for (const row of await table().whereIn('hub', changed)) {
      const { spokes, unreadKinds, unplaced }: HubListing = JSON.parse(
        row.listing,
      );
      this.listings.set(row.hub, {
        digest: row.digest,
        listing: {
          spokes: new Map(spokes),
          unreadKinds,
          unplaced: new Set(unplaced),
          unplacedDigest: hash(unplaced.join()),
        },
      });
    }
  }
}
