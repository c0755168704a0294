// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('object_trees', table => {
    table.comment('The objects of one entity in one cluster');
    table.text('entity_ref').notNullable();
    table.text('cluster').notNullable().references('clusters.name');
    table.string('query_hash', 64).notNullable();
    table.string('digest', 64).notNullable();
    table.text('tree').notNullable();
    table.primary(['entity_ref', 'cluster']);
  });

  await knex.schema.createTable('deliveries', table => {
    table.comment('Rollouts, Helm revisions and syncs');
    table.text('entity_ref').notNullable();
    table.string('change_key', 64).notNullable();
    table.bigInteger('happened_at').notNullable().index();

    table.text('change').notNullable();
    table.primary(['entity_ref', 'change_key']);
    table.index(['entity_ref', 'happened_at']);
  });

  await knex.schema.createTable('revision_standings', table => {
    table.comment('How the revisions of one workload have done');
    table.text('cluster').notNullable().references('clusters.name');
    table.text('workload').notNullable();
    table.text('standings').notNullable();
    table.primary(['cluster', 'workload']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('revision_standings');
  await knex.schema.dropTable('deliveries');
  await knex.schema.dropTable('object_trees');
};
