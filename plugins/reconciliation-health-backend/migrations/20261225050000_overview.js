// @ts-check

const COLUMNS = [
  'owner',
  'owners',
  'system',
  'title',
  'version',
  'invalid_reason',
  'missing',
];
const EVENTS = { insert: 'new', update: 'new', delete: 'old' };

/**
 * The tables whose changes are logged, each with the SQL for a row's source. The writers of one source take turns,
 * under a cluster's lease or the lock on entities_revision, so its numbers become visible in order.
 *
 * @type {Record<string, (row: string) => string>}
 */
const SOURCES = { entities: () => "''", reports: row => `${row}.cluster` };

/**
 * @param {string} table
 * @param {string} row
 */
function logChange(table, row) {
  const source = SOURCES[table](row);
  return `
    insert into entity_changes (source, entity_ref, sequence)
    values (${source}, ${row}.entity_ref,
      (select coalesce(max(sequence), 0) + 1 from entity_changes where source = ${source}))
    on conflict (source, entity_ref) do update set sequence = excluded.sequence;`;
}

/** @param {import('knex').Knex} knex */
function triggersOf(knex) {
  const isPostgres = knex.client.dialect === 'postgresql';
  return Object.keys(SOURCES).flatMap(table =>
    Object.entries(EVENTS).map(([event, row]) => {
      const name = `log_${table}_${event}`;
      const trigger = `create trigger ${name} after ${event} on ${table} for each row`;
      const body = logChange(table, row);
      return isPostgres
        ? {
            create: [
              `create function ${name}() returns trigger language plpgsql as $$ begin ${body} return null; end $$`,
              `${trigger} execute function ${name}()`,
            ],
            drop: `drop function ${name} cascade`,
          }
        : {
            create: [`${trigger} begin ${body} end`],
            drop: `drop trigger ${name}`,
          };
    }),
  );
}

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('entities', table => {
    table.text('owner').comment('The first of its owners');
    table.text('owners').notNullable().defaultTo('[]');
    table.text('system');
    table.text('title');
    table.string('version', 64).comment('Hash of the entity as it was listed');
    table.text('invalid_reason').comment('Set where it has no usable query');
    table
      .boolean('missing')
      .notNullable()
      .defaultTo(false)
      .comment('Not in the catalog now, but not yet given up');
  });

  await knex.schema.createTable('entity_changes', table => {
    table.comment('The last change of each entity and report, by trigger');
    table
      .text('source')
      .notNullable()
      .comment('A cluster, or empty for the catalog');
    table.text('entity_ref').notNullable();
    table.bigInteger('sequence').notNullable().comment('Rises within a source');
    table.primary(['source', 'entity_ref']);
    table.index(['source', 'sequence']);
  });
  for (const statement of triggersOf(knex).flatMap(({ create }) => create)) {
    await knex.raw(statement);
  }
  // Logs the rows that are there already.
  await knex('entities').update({ missing: false });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const { drop } of triggersOf(knex)) await knex.raw(drop);
  await knex.schema.dropTable('entity_changes');
  await knex('entities').whereNotNull('invalid_reason').delete();
  for (const column of COLUMNS) {
    await knex.raw('alter table entities drop column ??', [column]);
  }
};
