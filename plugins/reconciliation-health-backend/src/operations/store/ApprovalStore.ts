import { ConflictError } from '@backstage/errors';
import { Approval } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { ApprovalRequestRow } from '../../database/tables';
import { OperationStore } from './OperationStore';
import { StoredOperation } from './StoredOperation';

/** A job that awaits approval, as it was read. */
export interface OpenRequest {
  approval: Approval;
  operations: StoredOperation[];
  version: number;
  /** Left out for a service. */
  requesterToken?: string;
}

/** A request has its row for as long as it is open. Each change goes through that row, so two cannot both succeed. */
export class ApprovalStore {
  constructor(private readonly db: Knex) {}

  /** It belongs in the transaction that stores its operations. */
  async add(
    { operationIds: [id], expiresAt }: Approval,
    requesterToken: string | undefined,
  ): Promise<void> {
    await this.table().insert({
      id,
      expires_at: Date.parse(expiresAt),
      version: 0,
      requester_token: requesterToken ?? null,
    });
  }

  /** By its first operation's id. Nothing once it has started or ended. */
  async find(id: string): Promise<OpenRequest | undefined> {
    // The row first, so that the operations are at least as new as its version.
    const row = await this.table().where({ id }).first();
    const store = new OperationStore(this.db);
    const approval = row && (await store.find({ id }))?.heading.approval;
    if (!row || !approval) return undefined;
    const operations = await Promise.all(
      approval.operationIds.map(one => store.find({ id: one })),
    );
    return {
      approval,
      operations: operations.filter(one => one !== undefined),
      version: row.version,
      requesterToken: row.requester_token ?? undefined,
    };
  }

  async listExpired(now: number): Promise<string[]> {
    return this.table().where('expires_at', '<=', now).pluck('id');
  }

  /** Runs `write` only if nothing has changed the request since it was read. Only its end can follow its expiry. */
  async change(
    { approval, version }: OpenRequest,
    next: 'waits' | 'starts' | 'ends',
    write: (tx: Knex.Transaction) => Promise<void>,
  ): Promise<void> {
    await this.db.transaction(async tx => {
      const row = new ApprovalStore(tx)
        .table()
        .where({ id: approval.operationIds[0], version });
      if (next !== 'ends') row.where('expires_at', '>', Date.now());
      const changed = await (next === 'waits'
        ? row.update({ version: version + 1 })
        : row.delete());
      if (changed === 0)
        throw new ConflictError(
          'The request has changed or expired meanwhile.',
        );
      await write(tx);
    });
  }

  private table() {
    return this.db<ApprovalRequestRow>('approval_requests');
  }
}
