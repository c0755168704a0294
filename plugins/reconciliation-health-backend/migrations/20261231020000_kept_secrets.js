// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('kept_secrets', table => {
    table.comment(
      'Encrypted copies of the Secrets that retained data may need',
    );
    table.text('cluster').notNullable();
    table.string('data_uid').notNullable();
    table.string('name').notNullable();
    table.string('operation_id', 64).notNullable().index();
    table.bigInteger('kept_at').notNullable();
    table.boolean('is_hook').notNullable();
    table.boolean('is_restored').notNullable();
    table.text('owners').notNullable();
    table.text('sealed').notNullable();
    table.primary(['data_uid', 'cluster', 'name', 'operation_id']);
  });

  await knex.schema.createTable('data_reminders', table => {
    table.comment('When the owners of retained data were last reminded of it');
    table.string('data_id', 64).primary();
    table.bigInteger('reminded_at').notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('data_reminders');
  await knex.schema.dropTable('kept_secrets');
};
