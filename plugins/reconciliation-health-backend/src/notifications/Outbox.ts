import type { Knex } from 'knex';
import type { Visible } from '../access/Visible';
import { inBatches } from '../database/inBatches';
import type { OutboxRow } from '../database/tables';
import type { Messages } from './Message';

export interface QueuedMessage<T> {
  message: T;
  attempts: number;
  createdAt: number;
  dueAt: number;
}

/** A message is queued in the transaction that stores what it tells of, so a crash loses neither or both. */
export class Outbox {
  constructor(private readonly db: Knex) {}

  async add<C extends keyof Messages>(
    channel: C,
    messages: Visible<Messages[C][]>,
    now: number,
  ): Promise<void> {
    await inBatches(messages, batch =>
      this.table()
        .insert(
          batch.map(message => ({
            id: message.id,
            channel,
            message: JSON.stringify(message),
            created_at: now,
            attempts: 0,
            due_at: now,
          })),
        )
        .onConflict('id')
        .ignore(),
    );
  }

  /** Oldest first. */
  async listUnsent<C extends keyof Messages>(
    channel: C,
    limit: number,
  ): Promise<QueuedMessage<Messages[C]>[]> {
    const rows = await this.table()
      .where({ channel })
      .where('due_at', '>=', 0)
      // Not the key itself, or the database walks all that were sent.
      .orderByRaw('sequence + 0')
      .limit(limit);
    return rows.map(row => ({
      message: JSON.parse(row.message),
      attempts: row.attempts,
      createdAt: Number(row.created_at),
      dueAt: Number(row.due_at),
    }));
  }

  async noteAttempt(id: string, retryAt: number): Promise<void> {
    await this.table()
      .where({ id })
      .update({ attempts: this.db.raw('attempts + 1'), due_at: retryAt });
  }

  async close(id: string): Promise<void> {
    await this.table().where({ id }).update({ due_at: null });
  }

  private table() {
    return this.db<OutboxRow>('outbox');
  }
}
