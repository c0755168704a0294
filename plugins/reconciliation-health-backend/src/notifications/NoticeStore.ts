import type { Knex } from 'knex';
import type { Notice } from './nextNotice';
import { hash } from '../util/hash';
import { inBatches } from '../database/inBatches';
import type { CauseNoticeRow } from '../database/tables';

export interface OwnersCause {
  owner: string;
  cluster: string;
  findingKey: string;
}

export interface StoredNotice extends OwnersCause {
  notice: Notice;
}

export function noticeIdOf(cause: OwnersCause): string {
  return hash(JSON.stringify([cause.owner, cause.cluster, cause.findingKey]));
}

/** Its writes belong in the fenced transaction that queues their messages. */
export class NoticeStore {
  constructor(private readonly db: Knex) {}

  /** By `noticeIdOf`. */
  async list(): Promise<Map<string, StoredNotice>> {
    const rows = await this.table();
    return new Map(rows.map(row => [row.id, JSON.parse(row.notice)]));
  }

  async put(notices: readonly StoredNotice[]): Promise<void> {
    await inBatches(notices, batch =>
      this.table()
        .insert(
          batch.map(one => ({
            id: noticeIdOf(one),
            notice: JSON.stringify(one),
          })),
        )
        .onConflict('id')
        .merge(),
    );
  }

  async remove(ids: readonly string[]): Promise<void> {
    await inBatches(ids, batch => this.table().whereIn('id', batch).delete());
  }

  private table() {
    return this.db<CauseNoticeRow>('cause_notices');
  }
}
