// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('hub_listings', table => {
    table.comment('What each scan knows of roots that deploy elsewhere');
    table.text('hub').primary();
    table.string('digest', 64).notNullable();
    table.text('listing').notNullable();
  });
  await knex.schema.createTable('shared_objects', table => {
    table.comment('The objects of a hub that the scan of a spoke needs');
    table.text('hub').notNullable();
    table.text('spoke').notNullable();
    table.string('object_key', 64).notNullable().comment('Hash of its key');
    table.string('digest', 64).notNullable().comment('Of its lasting part');
    table.text('place').notNullable().comment('Its group, kind and namespace');
    table.text('shared').notNullable();
    table.primary(['hub', 'spoke', 'object_key']);
  });
  await knex.schema.alterTable('findings', table => {
    table.text('hub_ties').comment('The findings whose place it takes');
  });
  await knex.schema.alterTable('entity_findings', table => {
    table
      .boolean('continued')
      .notNullable()
      .defaultTo(false)
      .comment('Another finding has taken its place');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.raw('alter table entity_findings drop column continued');
  await knex.raw('alter table findings drop column hub_ties');
  await knex.schema.dropTable('shared_objects');
  await knex.schema.dropTable('hub_listings');
};
