import { ConflictError } from '@backstage/errors';
import {
  hasStarted,
  OperationState,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { inBatches } from '../../database/inBatches';
import type {
  OperationLockRow,
  OperationRow,
  PlanRow,
} from '../../database/tables';
import type {
  Ending,
  OperationHead,
  Progress,
  StepProgress,
  StoredOperation,
} from './StoredOperation';
import { Conclusion } from './StoredOperation';

const HEAD_COLUMNS = ['heading', 'cancelled_by', 'conclusion'] as const;

const ROWS_PER_READ = 200;

/** An entity's ref, or else a caller. Without either, everyone. */
type Whose = string | { startedBy?: string };

export class TargetBusyError extends ConflictError {
  constructor(readonly operationId: string | undefined) {
    super(
      'Another operation is working on these objects. Wait until it has ended, then plan again.',
    );
  }
}

/** `saveProgress` and `conclude` belong in a fenced transaction. */
export class OperationStore {
  constructor(private readonly db: Knex) {}

  /** Uses up the plan and locks the objects, or does neither. A request for approval locks nothing. */
  async start(
    planId: string,
    operation: StoredOperation,
    lockKeys: readonly string[],
  ): Promise<void> {
    const { heading } = operation;
    await this.db.transaction(async tx => {
      const used = await tx<PlanRow>('plans').where({ id: planId }).delete();
      if (used === 0)
        throw new ConflictError('The plan is no longer open. Plan again.');
      await tx<OperationRow>('operations').insert({
        id: heading.id,
        plan_id: planId,
        entity_ref: heading.entityRef ?? '',
        started_by: heading.startedBy,
        ...openColumnsOf(operation),
      });
      if (hasStarted(heading)) await lock(tx, heading.id, lockKeys);
    });
  }

  /** Stores a request's new state, and locks its objects if that starts it. It belongs in the request's transaction. */
  async updateRequest(
    operation: StoredOperation,
    lockKeys: readonly string[] = [],
  ): Promise<void> {
    const { heading, cancelledBy = null } = operation;
    await this.table()
      .where({ id: heading.id })
      .update({ ...openColumnsOf(operation), cancelled_by: cancelledBy });
    await lock(this.db, heading.id, lockKeys);
  }

  async assertFree(lockKeys: readonly string[]): Promise<void> {
    await inBatches(lockKeys, async keys => {
      const holder = await locksOn(this.db, keys).first();
      if (holder) throw new TargetBusyError(holder.operation_id);
    });
  }

  async find(
    where: { id: string } | { plan_id: string },
  ): Promise<StoredOperation | undefined> {
    const row = await this.table().where(where).first();
    return (
      row && {
        ...toHead(row),
        mandate: JSON.parse(row.mandate),
        progress: readProgress(row.progress),
        copies: JSON.parse(row.copies ?? '{}'),
        notCancellable: row.not_cancellable ?? undefined,
      }
    );
  }

  /** An entity's operations or a caller's: newest first, from just past the operation `after`. */
  async listOf(
    whose: Whose,
    page: { after?: string; limit: number },
  ): Promise<OperationHead[]> {
    const query = this.table().where(
      typeof whose === 'string'
        ? { entity_ref: whose }
        : { ...(whose.startedBy && { started_by: whose.startedBy }) },
    );
    return readHeads(query.limit(page.limit), page.after);
  }

  async listRunning(after?: string): Promise<OperationHead[]> {
    return readHeads(this.table().where({ state: 'running' }), after);
  }

  async listAwaitingApproval(after?: string): Promise<OperationHead[]> {
    return readHeads(this.table().where({ state: 'awaiting-approval' }), after);
  }

  /** All of an entity's operations, of a caller's or of everyone's, read a page at a time. */
  async *walk(whose: Whose, cursor?: string): AsyncIterable<OperationHead> {
    let after = cursor;
    do {
      const heads = await this.listOf(whose, { after, limit: ROWS_PER_READ });
      yield* heads;
      after = heads.at(ROWS_PER_READ - 1)?.heading.id;
    } while (after);
  }

  /** Changes nothing once the operation has ended, or while cancelling would do harm. */
  async askToCancel(id: string, by: string): Promise<void> {
    await this.table()
      .where({ id, state: 'running' })
      .whereNull('not_cancellable')
      .whereNull('cancelled_by')
      .update({ cancelled_by: by });
  }

  /** Gives who has asked to cancel. One statement does both, so that no request can slip in between. */
  async saveProgress({
    heading,
    progress,
    copies,
    notCancellable,
  }: StoredOperation): Promise<string | undefined> {
    const [row] = await this.table()
      .where({ id: heading.id })
      .update({
        progress: JSON.stringify(progress),
        copies: JSON.stringify(copies),
        not_cancellable: notCancellable ?? null,
      })
      .returning('cancelled_by');
    return row.cancelled_by ?? undefined;
  }

  async conclude(id: string, ending: Ending | Conclusion): Promise<void> {
    await this.table()
      .where({ id })
      .update({
        state: ending.state,
        conclusion: JSON.stringify({
          endedAt: new Date().toISOString(),
          ...ending,
        }),
        copies: null,
        not_cancellable: null,
      });
    await this.db<OperationLockRow>('operation_locks')
      .where({ operation_id: id })
      .delete();
  }

  private table() {
    return this.db<OperationRow>('operations');
  }
}

async function readHeads(
  query: Knex.QueryBuilder<OperationRow>,
  after?: string,
): Promise<OperationHead[]> {
  if (after) {
    query.whereRaw(
      '(started_at, id) < (select started_at, id from operations where id = ?)',
      [after],
    );
  }
  const rows = await query
    .orderBy('started_at', 'desc')
    .orderBy('id', 'desc')
    .select(...HEAD_COLUMNS);
  return rows.map(toHead);
}

function openColumnsOf({ heading, mandate, progress }: StoredOperation) {
  return {
    state: stateOf({ heading }),
    started_at: Date.parse(heading.startedAt),
    heading: JSON.stringify(heading),
    mandate: JSON.stringify(mandate),
    progress: JSON.stringify(progress),
  };
}

export function stateOf({
  heading,
  conclusion,
}: OperationHead): OperationState {
  return (
    conclusion?.state ?? (hasStarted(heading) ? 'running' : 'awaiting-approval')
  );
}

/** In one order for everyone, so that two transactions cannot wait for each other. */
async function lock(
  tx: Knex,
  id: string,
  lockKeys: readonly string[],
): Promise<void> {
  await inBatches([...new Set(lockKeys)].sort(), async keys => {
    const taken = await tx<OperationLockRow>('operation_locks')
      .insert(keys.map(key => ({ object_key: key, operation_id: id })))
      .onConflict('object_key')
      .ignore()
      .returning('object_key');
    if (taken.length === keys.length) return;
    const holder = await locksOn(tx, keys)
      .whereNot({ operation_id: id })
      .first();
    throw new TargetBusyError(holder?.operation_id);
  });
}

function locksOn(db: Knex, keys: string[]) {
  return db<OperationLockRow>('operation_locks').whereIn('object_key', keys);
}

export function toHead(
  row: Pick<OperationRow, (typeof HEAD_COLUMNS)[number]>,
): OperationHead {
  return {
    heading: JSON.parse(row.heading),
    cancelledBy: row.cancelled_by ?? undefined,
    conclusion: row.conclusion ? JSON.parse(row.conclusion) : undefined,
  };
}

/** Version 1 knew only whether a write had been `sent`. */
function readProgress(stored: string): Progress {
  const progress: Omit<Progress, 'steps'> & {
    steps: (StepProgress & { sent?: boolean })[];
  } = JSON.parse(stored);
  const steps = progress.steps.map(
    ({ sent, ...step }): StepProgress =>
      sent
        ? { ...step, write: step.state === 'done' ? 'applied' : 'in-doubt' }
        : step,
  );
  return { ...progress, steps };
}
