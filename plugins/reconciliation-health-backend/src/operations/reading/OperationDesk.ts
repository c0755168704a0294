import {
  ConflictError,
  NotAllowedError,
  NotFoundError,
} from '@backstage/errors';
import type {
  Operation,
  OperationList,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import type { Caller } from '../../access/Caller';
import type { ViewFilter } from '../../access/ViewFilter';
import { derive, type Visible } from '../../access/Visible';
import { OperationStore } from '../store/OperationStore';
import type { OperationHead, StoredOperation } from '../store/StoredOperation';
import { brokenDependents, trialEndOf } from './brokenDependents';
import { describeOperation, summarizeOperation } from './describeOperation';

/** Reads, lists and cancels operations. It asks no cluster. */
export class OperationDesk {
  private readonly db: Knex;
  private readonly filter: ViewFilter;
  private readonly store: OperationStore;

  constructor({ db, filter }: { db: Knex; filter: ViewFilter }) {
    this.db = db;
    this.filter = filter;
    this.store = new OperationStore(db);
  }

  async read(caller: Caller, id: string): Promise<Visible<Operation>> {
    const operation = await this.store.find({ id });
    if (!operation) throw new NotFoundError(`No operation ${id} was found`);
    const details = await this.filter.operation(caller, operation);
    const broken = trialEndOf(operation)
      ? await brokenDependents(this.db, operation)
      : [];
    return describeOperation(operation, details, broken);
  }

  async describeStarted(
    caller: Caller,
    operation: StoredOperation,
  ): Promise<Visible<Operation>> {
    const details = await this.filter.startedOperation(caller, operation);
    return describeOperation(operation, details);
  }

  /** It takes the permission and the consent. To be an approver is not enough. */
  async cancel(caller: Caller, id: string): Promise<Visible<Operation>> {
    assertMayCancel(await this.read(caller, id));
    await this.store.askToCancel(id, caller.name);
    const operation = await this.read(caller, id);
    if (operation.cancelledBy || operation.state !== 'running')
      return operation;
    throw new ConflictError(
      `The operation cannot be cancelled now. ${
        operation.notCancellable ?? 'Try again.'
      }`,
    );
  }

  /** An entity's operations or, without one, those that the caller started. */
  async list(
    caller: Caller,
    entityRef: string | undefined,
    { limit, cursor }: { limit: number; cursor?: string },
  ): Promise<Visible<OperationList>> {
    const heads = this.store.walk(
      entityRef ?? { startedBy: caller.name },
      cursor,
    );
    return toPage(
      await this.filter.operations(caller, heads, { limit: limit + 1 }),
      limit,
    );
  }

  /** For the overview, which also leaves out an entity whose health the caller may not read. */
  async listRunning(
    caller: Caller,
    { limit, cursor }: { limit: number; cursor?: string },
  ): Promise<Visible<OperationList>> {
    const heads = await this.store.listRunning(cursor);
    return toPage(
      await this.filter.operations(caller, heads, {
        limit: limit + 1,
        needsHealth: true,
      }),
      limit,
    );
  }

  /** Each by its first operation. */
  async listApprovals(
    caller: Caller,
    { limit, cursor }: { limit: number; cursor?: string },
  ): Promise<Visible<OperationList>> {
    const heads = await this.store.listAwaitingApproval(cursor);
    return toPage(
      await this.filter.waitingFor(caller, heads, limit + 1),
      limit,
    );
  }
}

function toPage(
  readable: Visible<OperationHead[]>,
  limit: number,
): Visible<OperationList> {
  return derive(readable, heads => {
    const items = heads.slice(0, limit).map(summarizeOperation);
    return {
      items,
      nextCursor: heads.length > limit ? items.at(-1)?.id : undefined,
    };
  });
}

export function assertMayCancel({ rights }: Operation): void {
  if (rights?.mayCancel === false)
    throw new NotAllowedError(
      'You see this operation only as an approver. While it waits you can reject it.',
    );
}
