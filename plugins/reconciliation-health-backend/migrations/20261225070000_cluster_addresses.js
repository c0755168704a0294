// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('cluster_addresses', table => {
    table.comment('The last known URLs of each cluster');
    table.text('cluster').notNullable();
    table.string('source').notNullable().comment('Where the URL was read');
    table.text('url').notNullable();
    table.primary(['cluster', 'source']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('cluster_addresses');
};
