// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('plans', table => {
    table.comment('Plans that have not been confirmed');
    table.string('id').primary();
    table.text('author').notNullable();
    table.bigInteger('expires_at').notNullable();
    table.text('plan').notNullable();
    table.index(['author', 'expires_at']);
  });

  await knex.schema.createTable('operations', table => {
    table.string('id').primary();
    table.string('plan_id').notNullable().unique();
    table.text('entity_ref').notNullable();
    table.string('state').notNullable().index();
    table.bigInteger('started_at').notNullable();
    table
      .text('heading')
      .notNullable()
      .comment('Who did what, and who may read it');
    table.text('mandate').notNullable().comment('What was confirmed');
    table.text('progress').notNullable();
    table.text('copies').comment('Encrypted, and dropped at the end');
    table.text('not_cancellable').comment('Why cancelling would do harm now');
    table.text('cancelled_by');
    table.text('conclusion');
    table.index(['entity_ref', 'started_at']);
  });

  await knex.schema.createTable('operation_locks', table => {
    table.comment('The objects that running operations work on');
    table
      .string('object_key', 64)
      .primary()
      .comment('Hash of cluster and name');
    table
      .string('operation_id')
      .notNullable()
      .references('operations.id')
      .index();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('operation_locks');
  await knex.schema.dropTable('operations');
  await knex.schema.dropTable('plans');
};
