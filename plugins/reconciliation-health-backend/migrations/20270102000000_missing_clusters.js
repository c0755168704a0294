// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('clusters', table => {
    table
      .text('listed_from')
      .comment('Where the Kubernetes plugin had it from, if it has listed it');
    table
      .bigInteger('missing_since')
      .comment('Since when the Kubernetes plugin has left it out');
  });
  await knex('clusters')
    .where({ active: true, source: 'kubernetes' })
    .update({ listed_from: 'elsewhere' });
  await knex.schema.alterTable('entities', table => {
    table
      .text('cluster_dependencies')
      .comment('The Resources that it depends on which are or may be clusters');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  // Knex would rebuild the table on SQLite, and lose its triggers.
  await knex.raw('alter table entities drop column cluster_dependencies');
  await knex.raw('alter table clusters drop column missing_since');
  await knex.raw('alter table clusters drop column listed_from');
};
