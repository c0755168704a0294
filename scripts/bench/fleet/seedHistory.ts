import { randomUUID } from 'node:crypto';
import type { Knex } from 'knex';
import { CLUSTER_NAME, Component } from './naming';

const DAYS = 29;
const ROWS_PER_INSERT = 100;
const INCIDENTS_PER_OPERATION = 10;
/** One component has this share of all incidents. */
const ONE_IN = 10;

/**
 * Adds incidents that have ended, spread over the time for which history is kept, by copying the rows of one that is open.
 * Each has a finding, a sufferer, a change and a message that was sent, and every tenth an operation.
 */
export async function seedHistory(
  db: Knex,
  components: readonly Component[],
  incidents: number,
): Promise<void> {
  const occurrence = await db('entity_findings')
    .whereNull('resolved_at')
    .first();
  const finding = await db('findings').whereNull('resolved_at').first();
  const sufferer = await db('sufferers').whereNull('ended_at').first();
  const suffering = JSON.parse(sufferer.sufferer);
  const delivery = await db('deliveries').first();
  // A trend begins no earlier than this.
  await db('first_scans').update({
    scanned_at: Date.now() - 2 * DAYS * 86_400_000,
  });

  const rowsOf = (index: number) => {
    const { name, namespace } =
      components[index % ONE_IN === 0 ? 0 : index % components.length];
    const entityRef = `component:default/${name}`;
    const began = Math.round(
      Date.now() - 3_600_000 - (index / incidents) * DAYS * 86_400_000,
    );
    const ended = began + 600_000;
    const [id, incidentId] = [randomUUID(), randomUUID()];
    const times = { first_seen_at: began, resolved_at: ended };
    const target = { group: 'apps', kind: 'Deployment', namespace, name };
    const heading = {
      id,
      entityRef,
      target,
      action: 'restart',
      cluster: CLUSTER_NAME,
      startedBy: 'user:default/guest',
      startedAt: new Date(began).toISOString(),
      consentedTo: [['group:default/team-a']],
      entityOwners: ['group:default/team-a'],
    };
    return {
      findings: { ...finding, ...times, finding_key: id },
      incidents: { id: incidentId, concluded: true },
      deliveries: {
        ...delivery,
        entity_ref: entityRef,
        change_key: id,
        happened_at: began,
      },
      entity_findings: {
        ...occurrence,
        ...times,
        entity_ref: entityRef,
        last_seen_at: ended,
        incident_id: incidentId,
        ending: 'recovered',
      },
      sufferers: {
        ...sufferer,
        id,
        incident_id: incidentId,
        entity_ref: entityRef,
        ended_at: ended,
        sufferer: JSON.stringify({
          ...suffering,
          id,
          incidentId,
          entityRef,
          since: began,
          openedAt: began,
          explanations: [
            {
              ...suffering.explanations[0],
              firstSeenAt: began,
              lastSeenAt: ended,
            },
          ],
          end: { at: ended, how: 'recovered' },
        }),
      },
      outbox: {
        id,
        channel: 'notifications',
        message: '{}',
        created_at: began,
        attempts: 1,
        due_at: null,
      },
      operations: index % INCIDENTS_PER_OPERATION === 0 && {
        id,
        plan_id: id,
        entity_ref: entityRef,
        started_by: heading.startedBy,
        state: 'succeeded',
        started_at: began,
        heading: JSON.stringify(heading),
        mandate: JSON.stringify({
          plan: {
            action: 'restart',
            target,
            steps: [],
            removes: [],
            volumes: [],
            unknownEffects: [],
            warnings: [],
            blockers: [],
          },
          request: { action: 'restart' },
          acknowledged: [],
        }),
        progress: JSON.stringify({
          steps: [],
          saved: [],
          findings: [],
          alarms: [],
        }),
        conclusion: JSON.stringify({
          state: 'succeeded',
          outcome: 'Restarted.',
          endedAt: new Date(ended).toISOString(),
        }),
      },
    };
  };

  for (let start = 0; start < incidents; start += ROWS_PER_INSERT) {
    const batch = Array.from(
      { length: Math.min(ROWS_PER_INSERT, incidents - start) },
      (_, at) => rowsOf(start + at),
    );
    await db.transaction(async tx => {
      for (const table of Object.keys(batch[0]) as (keyof (typeof batch)[0])[])
        await tx(table).insert(batch.flatMap(rows => rows[table] || []));
    });
  }
}
