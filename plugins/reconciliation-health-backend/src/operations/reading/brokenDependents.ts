import { Knex } from 'knex';
import { Dependent, Finding, Ref, refKey } from 'reconciliation-health-engine';
import { inBatches } from '../../database/inBatches';
import { EntityFindingRow, FindingRow } from '../../database/tables';
import { StoredOperation } from '../store/StoredOperation';

/** When the trial that the operation is in ends. Nothing once it is over, or is being undone. */
export function trialEndOf({
  mandate: { plan },
  progress,
  cancelledBy,
}: StoredOperation): string | undefined {
  const at = plan.steps.findIndex(
    step => step.verb === 'wait' && step.until.type === 'trial',
  );
  const { state, startedAt } = progress.steps[at] ?? {};
  return plan.trial && state === 'running' && startedAt && !cancelledBy
    ? new Date(Date.parse(startedAt) + plan.trial.seconds * 1000).toISOString()
    : undefined;
}

/** The live dependents that have a finding which opened after the operation began. It asks no cluster. */
export async function brokenDependents(
  db: Knex,
  { heading, mandate }: StoredOperation,
): Promise<Dependent[]> {
  const live = mandate.dependents?.items.filter(({ isLive }) => isLive) ?? [];
  const since = Date.parse(heading.startedAt);

  const troubled = new Set<string>();
  // A part of the entity that stays is told by its objects, since the entity's findings may be the trial's own.
  const others = live.flatMap(({ entityRef }) =>
    entityRef && entityRef !== heading.entityRef ? [entityRef] : [],
  );
  await inBatches(others, async refs => {
    const rows = await db<EntityFindingRow>('entity_findings')
      .whereIn('entity_ref', refs)
      .whereNull('resolved_at')
      .whereNot({ severity: 'info' })
      .where('first_seen_at', '>=', since)
      .pluck('entity_ref');
    for (const ref of rows) troubled.add(ref);
  });

  const keyIn = (home: string) => (ref: Ref) =>
    refKey({ ...ref, cluster: ref.cluster ?? home });
  const clusters = new Set(
    live.flatMap(({ refs }) =>
      refs.map(({ cluster = heading.cluster }) => cluster),
    ),
  );
  const findings = await db<FindingRow>('findings')
    .whereIn('cluster', [...clusters])
    .whereNull('resolved_at')
    .whereNot({ severity: 'info' })
    .where('first_seen_at', '>=', since)
    .select('cluster', 'finding');
  for (const row of findings) {
    const { affects }: Finding = JSON.parse(row.finding);
    for (const key of affects.map(keyIn(row.cluster))) troubled.add(key);
  }

  return live.filter(
    ({ name, refs, isRoute }) =>
      isRoute ||
      troubled.has(name) ||
      refs.map(keyIn(heading.cluster)).some(key => troubled.has(key)),
  );
}
