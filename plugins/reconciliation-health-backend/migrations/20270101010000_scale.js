// @ts-check

/** @type {[table: string, columns: string[]][]} */
const INDEXES = [
  ['entities', ['revision']],
  ['entity_findings', ['entity_ref', 'first_seen_at']],
  ['findings', ['resolved_at']],
  ['maintenance_windows', ['until']],
  ['operations', ['started_at', 'id']],
  ['operations', ['state', 'started_at']],
  ['plans', ['expires_at']],
  ['silences', ['until']],
  ['sufferers', ['entity_ref', 'ended_at']],
];

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('entities', table => {
    table
      .text('traits')
      .comment('What the catalog’s permission rules read of it');
  });
  await knex.schema.alterTable('clusters', table => {
    table.bigInteger('retired_at').comment('When it was last unlisted');
  });
  await knex('clusters')
    .where({ active: false })
    .update({ retired_at: Date.now() });
  for (const [name, columns] of INDEXES)
    await knex.schema.alterTable(name, table => table.index(columns));
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  for (const [name, columns] of INDEXES)
    await knex.schema.alterTable(name, table => table.dropIndex(columns));
  // Knex would rebuild the table on SQLite, and lose its triggers.
  await knex.raw('alter table entities drop column traits');
  await knex.raw('alter table clusters drop column retired_at');
};
