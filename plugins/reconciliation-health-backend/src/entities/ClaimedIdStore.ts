import type { Knex } from 'knex';
import type { Observations } from 'reconciliation-health-engine';
import { nextRevision } from './EntityStore';
import { inBatches } from '../database/inBatches';
import type { ClaimedIdRow } from '../database/tables';

export type DepartedEntities = NonNullable<Observations['departedEntities']>;

/** Remembers which entity had each `backstage.io/kubernetes-id`, to tell when it has left the catalog. */
export class ClaimedIdStore {
  constructor(private readonly db: Knex) {}

  async listDeparted(): Promise<DepartedEntities> {
    const rows = await this.db<ClaimedIdRow>('claimed_ids').where({
      departed: true,
    });
    return new Map(
      rows.map(row => [
        row.id,
        {
          entityRef: row.entity_ref,
          since: new Date(Number(row.missing_since)).toISOString(),
        },
      ]),
    );
  }

  /** Takes the entity refs by id of a whole listing. Only a listing ends a grace, so a catalog outage never does. */
  async sync(
    claims: ReadonlyMap<string, string>,
    options: {
      now: number;
      graceMs: number;
      findExisting(entityRefs: string[]): Promise<Set<string>>;
    },
  ): Promise<void> {
    const { now, graceMs, findExisting } = options;
    const rows = await this.db<ClaimedIdRow>('claimed_ids');
    const known = new Map(rows.map(row => [row.id, row]));
    const unclaimed = rows.filter(row => !claims.has(row.id));
    // An entity that only dropped or changed its annotation has not left.
    const existing = await findExisting(unclaimed.map(row => row.entity_ref));
    const forgotten = unclaimed.filter(row => existing.has(row.entity_ref));

    const put: ClaimedIdRow[] = [];
    for (const [id, entityRef] of claims) {
      // No label can have such a value, and PostgreSQL would refuse it as a key.
      if (!/^[\w.-]{1,63}$/.test(id)) continue;
      const row = known.get(id);
      if (row?.entity_ref === entityRef && row.missing_since === null) continue;
      put.push({
        id,
        entity_ref: entityRef,
        missing_since: null,
        departed: false,
      });
    }
    for (const row of unclaimed) {
      if (row.departed || existing.has(row.entity_ref)) continue;
      if (row.missing_since === null) put.push({ ...row, missing_since: now });
      else if (now - Number(row.missing_since) >= graceMs)
        put.push({ ...row, departed: true });
    }
    if (put.length + forgotten.length === 0) return;

    await this.db.transaction(async tx => {
      // Makes every replica load them again.
      await nextRevision(tx);
      await inBatches(put, batch =>
        tx<ClaimedIdRow>('claimed_ids').insert(batch).onConflict('id').merge(),
      );
      await inBatches(forgotten, batch =>
        tx<ClaimedIdRow>('claimed_ids')
          .whereIn(
            'id',
            batch.map(({ id }) => id),
          )
          .delete(),
      );
    });
  }
}
