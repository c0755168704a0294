// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.alterTable('entity_findings', table => {
    table.text('environments');
  });
  await knex.schema.createTable('approval_requests', table => {
    table.comment(
      'One row for the operations of each job that awaits approval',
    );
    table.string('id').primary();
    table.bigInteger('expires_at').notNullable().index();
    table.integer('version').notNullable().comment('Raised by each approval');
    table
      .text('requester_token')
      .comment('A limited token, with which to ask whether they may still act');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('approval_requests');
  await knex.schema.alterTable('entity_findings', table => {
    table.dropColumn('environments');
  });
};
