import type {
  OperationStep,
  OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import { hasStarted } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import {
  type Finding,
  keyWithinCluster,
  type Plan,
} from 'reconciliation-health-engine';
import { inBatches } from './inBatches';
import { NO_ENTITY, type StoredSufferer } from './StoredSufferer';
import type { OperationRow } from './tables';

type Heading = Pick<
  OperationSummary,
  'cluster' | 'otherClusters' | 'target' | 'startedAt'
>;
type Row = Pick<
  OperationRow,
  'id' | 'entity_ref' | 'heading' | 'cancelled_by' | 'conclusion'
>;

/** What an operation means for objects that have gone. */
export type OperationOutcome = 'running' | 'torn-down' | 'given-up' | 'done';

function isOn(row: Row, sufferer: StoredSufferer): boolean {
  if (row.entity_ref !== sufferer.entityRef) return false;
  const {
    cluster,
    otherClusters = [],
    target,
    startedAt,
  }: Heading = JSON.parse(row.heading);
  const { endedAt }: { endedAt?: string } = JSON.parse(row.conclusion ?? '{}');
  const objects = [
    ...sufferer.suffering.map(({ ref }) => keyWithinCluster(ref)),
    ...sufferer.targets,
  ];
  const places = [
    sufferer.cluster,
    ...sufferer.suffering.map(({ ref }) => ref.cluster),
  ];
  return (
    [cluster, ...otherClusters].some(name => places.includes(name)) &&
    Date.parse(startedAt) <= (sufferer.end?.at ?? Infinity) &&
    (!endedAt || Date.parse(endedAt) >= sufferer.since) &&
    (!target || objects.includes(keyWithinCluster(target)))
  );
}

/** The operations that ran on what suffers, while it did. Oldest first. */
export async function readOperationsOn(
  db: Knex,
  sufferers: readonly StoredSufferer[],
): Promise<Row[]> {
  const refs = new Set(sufferers.map(({ entityRef }) => entityRef));
  refs.delete(NO_ENTITY);
  const found: (Row & Pick<OperationRow, 'started_at'>)[] = [];
  await inBatches([...refs], async batch => {
    const rows = await db<OperationRow>('operations')
      .whereIn('entity_ref', batch)
      .select(
        'id',
        'entity_ref',
        'started_at',
        'heading',
        'cancelled_by',
        'conclusion',
      );
    found.push(
      ...rows.filter(
        row =>
          hasStarted(JSON.parse(row.heading)) &&
          sufferers.some(one => isOn(row, one)),
      ),
    );
  });
  return found.sort((a, b) => Number(a.started_at) - Number(b.started_at));
}

/** Of the last operation on it. A decommission may wait for days after its teardown has succeeded. */
export async function readLastOutcome(
  db: Knex,
  sufferer: StoredSufferer,
): Promise<OperationOutcome | undefined> {
  const last = (await readOperationsOn(db, [sufferer])).at(-1);
  const row =
    last &&
    (await db<OperationRow>('operations').where({ id: last.id }).first());
  if (!row) return undefined;
  const { plan }: { plan: Plan } = JSON.parse(row.mandate);
  const progress: {
    steps: Pick<OperationStep, 'state'>[];
    unfinished?: Finding[];
  } = JSON.parse(row.progress);
  const core = sufferer.suffering
    .filter(({ isCore }) => isCore)
    .map(({ ref }) => keyWithinCluster(ref));
  const teardown = progress.steps.find((_, index) => {
    const step = plan.steps[index];
    return (
      'teardown' in step &&
      core.includes(keyWithinCluster(step.teardown.template))
    );
  });
  if (teardown?.state === 'done') return 'torn-down';
  if (row.state === 'running') return 'running';
  return teardown || progress.unfinished?.length ? 'given-up' : 'done';
}
