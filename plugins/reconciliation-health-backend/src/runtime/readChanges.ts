import { InputError } from '@backstage/errors';
import type { ChangeList } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import type { DeliveryRow } from '../database/tables';
import { iso } from '../util/iso';

function readCursor(cursor: string): [number, string] {
  const match = /^(\d{1,15})-(\w+)$/.exec(cursor);
  if (!match)
    throw new InputError(
      'The cursor is not the nextCursor of a page of changes',
    );
  return [Number(match[1]), match[2]];
}

/** A page of an entity's changes, newest first. */
export async function readChanges(
  db: Knex,
  entityRef: string,
  { limit, cursor }: { limit: number; cursor?: string },
): Promise<ChangeList> {
  const query = db<DeliveryRow>('deliveries').where({
    entity_ref: entityRef,
  });
  if (cursor)
    query.whereRaw('(happened_at, change_key) < (?, ?)', readCursor(cursor));
  const rows = await query
    .orderByRaw('happened_at desc, change_key desc')
    .limit(limit + 1);
  const last = rows[limit - 1];
  return {
    items: rows.slice(0, limit).map(row => ({
      ...JSON.parse(row.change),
      at: iso(Number(row.happened_at)),
    })),
    nextCursor:
      rows.length > limit
        ? `${last.happened_at}-${last.change_key}`
        : undefined,
  };
}
