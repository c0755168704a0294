import {
  isMidPass,
  lastingPartOf,
  type SharedObject,
} from 'reconciliation-health-engine';
import { inBatches } from '../../database/inBatches';
import type { LeasedCluster } from '../../database/LeasedCluster';
import { createPacer } from '../../util/createPacer';
import { hash } from '../../util/hash';
import type { HubListing, HubListingRow, SharedObjectRow } from './HubListing';

type RowKey = Pick<SharedObjectRow, 'spoke' | 'object_key' | 'digest'>;

interface Written {
  listingDigest?: string;
  /** By `idOf`. */
  rows: Map<string, RowKey>;
}

export interface Shares extends Omit<HubListing, 'spokes'> {
  bySpoke: ReadonlyMap<string, readonly SharedObject[]>;
}

/** Hashing thousands of roots at each scan would cost more than evaluating them. */
const hashed = new WeakMap<
  object,
  { ids: string; key: string; digest: string }
>();

function hashesOf(shared: SharedObject): { key: string; digest: string } {
  const ids = JSON.stringify(shared.findingIds);
  const known = hashed.get(shared.object);
  if (known?.ids === ids) return known;
  const key = hash(shared.object.key);
  const digest = hash(JSON.stringify(lastingPartOf(shared)));
  hashed.set(shared.object, { ids, key, digest });
  return { key, digest };
}

function idOf(row: RowKey): string {
  return `${row.object_key}${row.spoke}`;
}

/** Stores what a hub shares with its spokes, for the holder of its lease. Writes only what has changed. */
export class ShareWriter {
  private written?: Written;

  constructor(private readonly options: LeasedCluster) {}

  /** Returns whether anything changed. */
  async write({ bySpoke, ...rest }: Shares): Promise<boolean> {
    const { cluster: hub, leases, lease } = this.options;
    const before = (this.written ??= await this.load());
    const pace = createPacer();
    const rows = new Map<string, RowKey>();
    const changed: SharedObjectRow[] = [];
    const listing: HubListing = { ...rest, spokes: [] };
    for (const [spoke, objects] of bySpoke) {
      const digests = [];
      for (const shared of objects) {
        const { key, digest } = hashesOf(shared);
        const row = { spoke, object_key: key, digest };
        const stored = before.rows.get(idOf(row))?.digest;
        // What is stored in the middle of a pass is stored again at its end.
        if (stored !== digest && isMidPass(shared)) row.digest = hash(digest);
        rows.set(idOf(row), row);
        digests.push(row.digest);
        if (stored !== row.digest)
          changed.push({ ...row, hub, shared: JSON.stringify(shared) });
        await pace();
      }
      listing.spokes.push([spoke, hash(digests.sort().join())]);
    }
    const text = JSON.stringify(listing);
    const listingDigest = hash(text);
    if (listingDigest === before.listingDigest) return false;

    // After a failed commit, nobody knows which of the two the database holds.
    this.written = undefined;
    await leases.fenced(lease, async tx => {
      const table = () => tx<SharedObjectRow>('shared_objects');
      await inBatches(
        [...before.rows.values()].filter(row => !rows.has(idOf(row))),
        gone =>
          table()
            .where({ hub })
            .whereIn(
              ['spoke', 'object_key'],
              gone.map(row => [row.spoke, row.object_key]),
            )
            .delete(),
      );
      await inBatches(changed, batch =>
        table()
          .insert(batch)
          .onConflict(['hub', 'spoke', 'object_key'])
          .merge(),
      );
      await tx<HubListingRow>('hub_listings')
        .insert({ hub, digest: listingDigest, listing: text })
        .onConflict('hub')
        .merge();
    });
    this.written = { listingDigest, rows };
    return true;
  }

  private async load(): Promise<Written> {
    const { cluster: hub, db } = this.options;
    const listing = await db<HubListingRow>('hub_listings')
      .where({ hub })
      .first('digest');
    const rows = await db<SharedObjectRow>('shared_objects')
      .where({ hub })
      .select('spoke', 'object_key', 'digest');
    return {
      listingDigest: listing?.digest,
      rows: new Map(rows.map(row => [idOf(row), row])),
    };
  }
}
