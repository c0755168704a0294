// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('replica_changes', table => {
    table.text('cluster').notNullable().references('clusters.name');
    table.bigInteger('sequence').notNullable().comment('Rises with time');
    table.text('autoscaler').notNullable().comment('Its refKey');
    table.text('uid').notNullable();
    table.text('change').notNullable();
    table.primary(['cluster', 'sequence']);
    table.index(['cluster', 'autoscaler']);
  });

  await knex.schema.createTable('log_searches', table => {
    table.comment('What the last search of each workload’s logs found');
    table.text('cluster').notNullable().references('clusters.name');
    table.text('workload').notNullable().comment('Its refKey');
    table.text('search').notNullable();
    table.primary(['cluster', 'workload']);
  });

  await knex.schema.createTable('claimed_ids', table => {
    table.comment('The kubernetes-id values that entities have or had');
    table.text('id').primary();
    table.text('entity_ref').notNullable();
    table.bigInteger('missing_since');
    table.boolean('departed').notNullable().comment('Missing beyond the grace');
  });

  await knex.schema.createTable('milestones', table => {
    table.comment('What has happened at least once');
    table.string('name').primary();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('milestones');
  await knex.schema.dropTable('claimed_ids');
  await knex.schema.dropTable('log_searches');
  await knex.schema.dropTable('replica_changes');
};
