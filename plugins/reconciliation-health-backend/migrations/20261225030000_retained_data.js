// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('retained_data', table => {
    table.comment('Retained volumes and records that nothing is bound to');
    table.string('id', 64).primary().comment('Hash of cluster and name');
    table.string('cluster').notNullable().index();
    table.text('entity_ref').index().comment('Where it came from');
    table.text('data').notNullable();
  });

  await knex.schema.createTable('retained_data_owners', table => {
    table.string('data_id', 64).notNullable().index();
    table.string('owner_key', 64).notNullable().comment('Hash of the ref');
    table.primary(['owner_key', 'data_id']);
  });

  await knex.schema.alterTable('operations', table => {
    table.text('started_by');
    table.index(['started_by', 'started_at']);
  });
  for (const { id, heading } of await knex('operations').select(
    'id',
    'heading',
  )) {
    await knex('operations')
      .where({ id })
      .update({ started_by: JSON.parse(heading).startedBy });
  }
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.alterTable('operations', table => {
    table.dropIndex(['started_by', 'started_at']);
  });
  // On SQLite, Knex would rebuild the table, which its locks refer to.
  await knex.raw('alter table operations drop column started_by');
  await knex.schema.dropTable('retained_data_owners');
  await knex.schema.dropTable('retained_data');
};
