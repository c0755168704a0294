// @ts-check

/**
 * Makes the fence a key, so that PostgreSQL lets a fenced transaction hold up a takeover but not a renewal.
 *
 * @param {import('knex').Knex} knex
 */
exports.up = async function up(knex) {
  await knex.schema.alterTable('leases', table => {
    table.unique(['resource', 'fence']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.alterTable('leases', table => {
    table.dropUnique(['resource', 'fence']);
  });
};
