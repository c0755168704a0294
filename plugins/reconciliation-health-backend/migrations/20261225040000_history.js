// @ts-check

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('entity_findings', table => {
    table.comment('One row for each time that a finding opened for an entity');
    table.text('entity_ref').notNullable();
    table.text('cluster').notNullable().references('clusters.name');
    table.string('finding_key', 64).notNullable().comment('Hash of its id');
    table.bigInteger('first_seen_at').notNullable();
    table.bigInteger('last_seen_at').comment('Null while scans see it');
    table.bigInteger('resolved_at').comment('Null while it is open');
    table
      .boolean('untracked')
      .notNullable()
      .defaultTo(false)
      .comment('Closed because the entity changed or left, not by a fix');
    table
      .boolean('preexisting')
      .notNullable()
      .defaultTo(false)
      .comment('There already when the entity was first searched for');
    table
      .text('seen_without')
      .notNullable()
      .defaultTo('[]')
      .comment('The kinds that were unread when it was last seen');
    table.text('finding_id').notNullable().comment('A JSON string');
    table.text('code').notNullable();
    table.string('severity').notNullable();
    table.text('summary').notNullable().comment('A JSON string');
    table.primary(['entity_ref', 'cluster', 'finding_key', 'first_seen_at']);
    table.index(['resolved_at', 'cluster']);
    table.index(['finding_key', 'resolved_at']);
  });

  await knex.schema.createTable('silences', table => {
    table.text('entity_ref').notNullable();
    table.text('cluster').notNullable();
    table.string('finding_key', 64).notNullable().comment('Hash of its id');
    table.text('reason').notNullable();
    table.bigInteger('until').notNullable();
    table.text('created_by').notNullable();
    table.bigInteger('created_at').notNullable();
    table.primary(['entity_ref', 'cluster', 'finding_key']);
  });

  await knex.schema.createTable('first_scans', table => {
    table.comment('Where the history of each cluster begins');
    table.text('cluster').primary().references('clusters.name');
    table.bigInteger('scanned_at').notNullable();
  });

  await knex.schema.createTable('cause_notices', table => {
    table.comment('What each owner has been told of each cause');
    table.string('id', 64).primary().comment('Hash of owner and cause');
    table.text('notice').notNullable();
  });

  await knex.schema.createTable('outbox', table => {
    table.comment('Notifications, kept once sent so that none is repeated');
    table.increments('sequence');
    table.string('id').notNullable().unique();
    table.text('message').notNullable();
    table.bigInteger('created_at').notNullable().index();
    table.integer('attempts').notNullable();
    table.bigInteger('due_at').index().comment('Null once sent or given up');
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('outbox');
  await knex.schema.dropTable('cause_notices');
  await knex.schema.dropTable('first_scans');
  await knex.schema.dropTable('silences');
  await knex.schema.dropTable('entity_findings');
};
