// @ts-check

// Times are milliseconds since the epoch. JSON is kept as text, because PostgreSQL's own JSON types refuse NUL.

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('leases', table => {
    table.comment('Which replica may work on what');
    table.text('resource').primary();
    table.string('holder').notNullable();
    table.integer('fence').notNullable().comment('Rises with each new holder');
    table.bigInteger('expires_at').notNullable().comment('By the database');
  });

  await knex.schema.createTable('clusters', table => {
    table.text('name').primary();
    table.string('source').notNullable().comment('config or kubernetes');
    table.boolean('active').notNullable().comment('False once it is unlisted');
    table.text('unscannable_reason');
    table.bigInteger('observed_at');
    table.text('error');
    table.text('not_checked').notNullable().defaultTo('[]');
    table
      .integer('entities_revision')
      .notNullable()
      .defaultTo(0)
      .comment('Entities up to this revision were looked for in the cluster');
  });

  await knex.schema.createTable('entities_revision', table => {
    table.comment('One row, which counts the changes to entities');
    table.integer('id').primary();
    table.integer('revision').notNullable();
  });
  await knex('entities_revision').insert({ id: 1, revision: 0 });

  await knex.schema.createTable('entities', table => {
    table.comment('The last known annotated catalog entities');
    table.text('entity_ref').primary();
    table.text('query').notNullable();
    table.string('query_hash', 64).notNullable();
    table.integer('revision').notNullable();
  });

  await knex.schema.createTable('findings', table => {
    table.comment('One row for each time that a finding opened');
    table.text('cluster').notNullable().references('clusters.name');
    table.string('finding_key', 64).notNullable().comment('Hash of its id');
    table.bigInteger('first_seen_at').notNullable();
    table.bigInteger('resolved_at');
    table.text('code').notNullable();
    table.string('severity').notNullable();
    table.text('finding').notNullable();
    table.primary(['cluster', 'finding_key', 'first_seen_at']);
    table.index(['cluster', 'resolved_at']);
  });

  await knex.schema.createTable('reports', table => {
    table.comment('An entity in a cluster. No row where it has nothing there');
    table.text('entity_ref').notNullable();
    table.text('cluster').notNullable().references('clusters.name');
    table.string('query_hash', 64).notNullable();
    table.string('health').notNullable();
    table.text('report').notNullable();
    table.bigInteger('changed_at').notNullable();
    table.primary(['entity_ref', 'cluster']);
    table.index(['cluster']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('reports');
  await knex.schema.dropTable('findings');
  await knex.schema.dropTable('entities');
  await knex.schema.dropTable('entities_revision');
  await knex.schema.dropTable('clusters');
  await knex.schema.dropTable('leases');
};
