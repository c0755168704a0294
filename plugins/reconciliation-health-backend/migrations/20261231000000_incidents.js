// @ts-check

const { randomUUID } = require('node:crypto');

/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('incidents', table => {
    table.comment('Its state follows from its sufferers');
    table.string('id', 36).primary();
    table.text('acknowledged_by');
    table.text('acknowledgement');
    table.text('told').comment('What owners and modules have heard of it');
    table
      .boolean('concluded')
      .notNullable()
      .defaultTo(false)
      .index()
      .comment('It has ended, and all have heard');
  });
  await knex.schema.createTable('sufferers', table => {
    table.comment('The share of one entity, in one cluster, in an incident');
    table.string('id', 36).primary();
    table.string('incident_id', 36).notNullable().index();
    table.text('cluster').notNullable().references('clusters.name');
    table.text('entity_ref').notNullable().comment('Empty for no entity');
    table.bigInteger('ended_at').comment('Null while it is open');
    table.text('sufferer').notNullable();
    table.index(['ended_at', 'cluster']);
  });
  await knex.schema.createTable('maintenance_windows', table => {
    table.string('id', 36).primary();
    table.bigInteger('until').notNullable();
    table.text('silence').notNullable();
  });
  await knex.schema.alterTable('entity_findings', table => {
    table.string('incident_id', 36);
    table.string('ending').comment('How its incident ended for the entity');
    table.text('veil').comment('What it says without other entities');
  });
  await knex.schema.alterTable('clusters', table => {
    table
      .boolean('has_incidents')
      .notNullable()
      .defaultTo(false)
      .comment('A scan that keeps incidents has been stored');
  });
  await knex.schema.alterTable('outbox', table => {
    table.string('channel').notNullable().defaultTo('notifications');
  });
  await knex.schema.alterTable('silences', table => {
    table.string('id', 36);
  });
  for (const key of await knex('silences').select(
    'entity_ref',
    'cluster',
    'finding_key',
  )) {
    await knex('silences').where(key).update({ id: randomUUID() });
  }
  // The first scan takes the open findings over as incidents that their owners have heard of.
  await knex.schema.dropTable('cause_notices');
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.createTable('cause_notices', table => {
    table.string('id', 64).primary();
    table.text('notice').notNullable();
  });
  await knex('outbox').whereNot({ channel: 'notifications' }).delete();
  for (const column of [
    ['silences', 'id'],
    ['outbox', 'channel'],
    ['clusters', 'has_incidents'],
    ['entity_findings', 'veil'],
    ['entity_findings', 'ending'],
    ['entity_findings', 'incident_id'],
  ]) {
    await knex.raw('alter table ?? drop column ??', column);
  }
  await knex.schema.dropTable('maintenance_windows');
  await knex.schema.dropTable('sufferers');
  await knex.schema.dropTable('incidents');
};
