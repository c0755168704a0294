import type { PermissionsService } from '@backstage/backend-plugin-api';
import { ConflictError, NotFoundError } from '@backstage/errors';
import type { OperationList } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { plannableActions } from 'reconciliation-health-engine';
import { OperationStore } from '../store/OperationStore';
import { mayReadHealth } from '../../access/mayReadHealth';
import { summarizeOperation } from './describeOperation';
import type { OperationHead, StoredOperation } from '../store/StoredOperation';
import type { ActionAccess, Gate } from '../../access/ActionAccess';
import type { Caller } from '../../access/Caller';

const ROWS_PER_READ = 200;

/** Reads, lists and cancels operations for callers who hold both keys. It asks no cluster. */
export class OperationDesk {
  private readonly store: OperationStore;

  constructor(
    private readonly options: {
      access: ActionAccess;
      db: Knex;
      permissions: PermissionsService;
    },
  ) {
    this.store = new OperationStore(options.db);
  }

  async read(caller: Caller, id: string): Promise<StoredOperation> {
    const operation = await this.find(id);
    await this.options.access.assertMayRead(caller, operation.heading);
    return operation;
  }

  async cancel(caller: Caller, id: string): Promise<StoredOperation> {
    await this.read(caller, id);
    await this.store.askToCancel(id, caller.name);
    const operation = await this.find(id);
    if (operation.cancelledBy || operation.conclusion) return operation;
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
  ): Promise<OperationList> {
    const mayRead = this.readTest(caller);
    const readable: OperationHead[] = [];
    let after = cursor;
    do {
      const heads = await this.store.listOf(
        entityRef ?? { startedBy: caller.name },
        { after, limit: ROWS_PER_READ },
      );
      for (const head of heads)
        if (readable.length <= limit && (await mayRead(head)))
          readable.push(head);
      after = heads.at(ROWS_PER_READ - 1)?.heading.id;
    } while (after && readable.length <= limit);
    return toPage(readable, limit);
  }

  /** For the overview, which also leaves out an entity whose health the caller may not read. */
  async listRunning(
    caller: Caller,
    { limit, cursor }: { limit: number; cursor?: string },
  ): Promise<OperationList> {
    const mayRead = this.readTest(caller);
    const readable: OperationHead[] = [];
    for (const head of await this.store.listRunning(cursor)) {
      if (readable.length > limit) break;
      const { entityRef } = head.heading;
      const isShown =
        !entityRef ||
        (await mayReadHealth(this.options, entityRef, caller.credentials));
      if (isShown && (await mayRead(head))) readable.push(head);
    }
    return toPage(readable, limit);
  }

  /** Asks about each entity once. */
  private readTest(caller: Caller) {
    const gates = new Map<string | undefined, Gate>();
    return async ({ heading }: OperationHead) => {
      const refusalOf =
        gates.get(heading.entityRef) ??
        (await this.options.access.gateFor(
          caller,
          heading.entityRef,
          plannableActions,
        ));
      gates.set(heading.entityRef, refusalOf);
      return !refusalOf(heading);
    };
  }

  private async find(id: string): Promise<StoredOperation> {
    const operation = await this.store.find({ id });
    if (!operation) throw new NotFoundError(`No operation ${id} was found`);
    return operation;
  }
}

function toPage(heads: OperationHead[], limit: number): OperationList {
  const items = heads.slice(0, limit).map(summarizeOperation);
  return {
    items,
    nextCursor: heads.length > limit ? items.at(-1)?.id : undefined,
  };
}
