import {
  isMidPass,
  lastingPartOf,
  type Ref,
  type SharedObject,
} from 'reconciliation-health-engine';
import { Rows } from '../../database/rows/Rows';
import { removal } from '../../database/rows/statements';
import { createPacer } from '../../util/createPacer';
import { hash } from '../../util/hash';
import type { HubListing, HubListingRow, SharedObjectRow } from './HubListing';

type Summary = Pick<SharedObjectRow, 'object_key' | 'digest' | 'place'>;
type RowKey = Summary & { spoke: string };

interface Written {
  listingDigest?: string;
  /** By `idOf`. */
  rows: Map<string, RowKey>;
}

export interface Shares extends Omit<HubListing, 'spokes'> {
  bySpoke: ReadonlyMap<string, readonly SharedObject[]>;
  isOutOfSight(place: Omit<Ref, 'name'>): boolean;
}

/** Hashing thousands of roots at each scan would cost more than evaluating them. */
const summaries = new WeakMap<object, { ids: string; summary: Summary }>();

function summarize(shared: SharedObject): Summary {
  const ids = JSON.stringify(shared.findingIds);
  const known = summaries.get(shared.object);
  if (known?.ids === ids) return known.summary;
  const { key, group, kind, namespace } = shared.object;
  const summary = {
    object_key: hash(key),
    digest: hash(JSON.stringify(lastingPartOf(shared))),
    place: JSON.stringify({ group, kind, namespace }),
  };
  summaries.set(shared.object, { ids, summary });
  return summary;
}

function digestsOf(rows: Iterable<RowKey>): HubListing['spokes'] {
  const bySpoke = new Map<string, string[]>();
  for (const { spoke, digest } of rows) {
    const digests = bySpoke.get(spoke) ?? [];
    digests.push(digest);
    bySpoke.set(spoke, digests);
  }
  return [...bySpoke]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([spoke, digests]) => [spoke, hash(digests.sort().join())]);
}

function idOf(row: RowKey): string {
  return `${row.object_key}${row.spoke}`;
}

/** Stores what a hub shares with its spokes, for the holder of its lease. Writes only what has changed. */
export class ShareWriter {
  private written?: Written;

  constructor(private readonly table: Rows, private readonly hub: string) {}

  /** Returns whether anything changed. */
  async write({ bySpoke, isOutOfSight, ...rest }: Shares): Promise<boolean> {
    const { hub } = this;
    const before = (this.written ??= await this.load());
    const pace = createPacer();
    const rows = new Map<string, RowKey>();
    const changed: SharedObjectRow[] = [];
    for (const [spoke, objects] of bySpoke) {
      for (const shared of objects) {
        const row = { ...summarize(shared), spoke };
        const stored = before.rows.get(idOf(row))?.digest;
        // What is stored in the middle of a pass is stored again at its end.
        if (stored !== row.digest && isMidPass(shared))
          row.digest = hash(row.digest);
        rows.set(idOf(row), row);
        if (stored !== row.digest)
          changed.push({ ...row, hub, shared: JSON.stringify(shared) });
        await pace();
      }
    }
    // Withdrawing a root that could not be read would resolve its findings on the spoke.
    for (const [id, row] of before.rows)
      if (!rows.has(id) && isOutOfSight(JSON.parse(row.place)))
        rows.set(id, row);

    const listing: HubListing = { ...rest, spokes: digestsOf(rows.values()) };
    const text = JSON.stringify(listing);
    const listingDigest = hash(text);
    if (listingDigest === before.listingDigest) return false;

    // After a failed commit, nobody knows which of the two the database holds.
    this.written = undefined;
    const gone = Map.groupBy(
      [...before.rows.values()].filter(row => !rows.has(idOf(row))),
      ({ spoke }) => spoke,
    );
    await this.table.write([
      ...[...gone].map(([spoke, some]) =>
        removal(
          'shared_objects',
          { hub, spoke },
          'object_key',
          some.map(row => row.object_key),
        ),
      ),
      {
        table: 'shared_objects',
        rows: changed,
        key: ['hub', 'spoke', 'object_key'],
      },
      {
        table: 'hub_listings',
        rows: [{ hub, digest: listingDigest, listing: text }],
        key: ['hub'],
      },
    ]);
    this.written = { listingDigest, rows };
    return true;
  }

  private async load(): Promise<Written> {
    const [listing] = await this.table.among<HubListingRow>(
      { table: 'hub_listings', where: {}, columns: ['digest'] },
      'hub',
      [this.hub],
    );
    const rows = await this.table.among<SharedObjectRow>(
      {
        table: 'shared_objects',
        where: {},
        columns: ['spoke', 'object_key', 'digest', 'place'],
      },
      'hub',
      [this.hub],
    );
    return {
      listingDigest: listing?.digest,
      rows: new Map(rows.map(row => [idOf(row), row])),
    };
  }
}
