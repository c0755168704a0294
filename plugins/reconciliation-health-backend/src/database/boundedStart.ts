import { Knex } from 'knex';

/** Up to this many entities are picked out by the database. */
const FEW_ENTITIES = 500;

/**
 * Where the rows of a period are too many to read, gives a later start from which on there are at most `max`.
 * `column` has the time at which each ended.
 */
export async function boundedStart(
  rows: Knex.QueryBuilder,
  column: string,
  start: number,
  max: number,
): Promise<number> {
  const [first]: (number | string)[] = await rows
    .where(column, '>=', start)
    .orderBy(column, 'desc')
    .offset(max)
    .limit(1)
    .pluck(column);
  return first === undefined ? start : Number(first) + 1;
}

/** Narrows a query to these entities where they are few, so that a team's own history is not cut short by all the others'. */
export function ofEntities<Query extends Knex.QueryBuilder>(
  query: Query,
  entityRefs?: readonly string[],
): Query {
  if (entityRefs && entityRefs.length <= FEW_ENTITIES)
    query.whereIn('entity_ref', entityRefs);
  return query;
}
