import type {
  CreatePlanRequest,
  OpenPlan,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import type { ReadNeed } from 'reconciliation-health-engine';
import type { PlanRow } from '../../database/tables';

export const MAX_PLANS_PER_AUTHOR = 25;
/** For this long an expired plan is told apart from one that never was. */
const KEEP_EXPIRED_MS = 86_400_000;

export interface StoredPlan {
  plan: OpenPlan;
  asked: CreatePlanRequest;
  fingerprint: string;
  needs: ReadNeed[];
}

export class PlanStore {
  constructor(private readonly db: Knex) {}

  /** The author's oldest plans make way for it. */
  async add(author: string, stored: StoredPlan): Promise<void> {
    const { id, expiresAt } = stored.plan;
    await this.table().insert({
      id,
      author,
      expires_at: Date.parse(expiresAt),
      plan: JSON.stringify(stored),
    });
    const newest = this.table()
      .where({ author })
      .orderBy('expires_at', 'desc')
      .limit(MAX_PLANS_PER_AUTHOR)
      .select('id');
    await this.table().where({ author }).whereNotIn('id', newest).delete();
    await this.table()
      .where('expires_at', '<', Date.now() - KEEP_EXPIRED_MS)
      .delete();
  }

  async find(author: string, id: string): Promise<StoredPlan | undefined> {
    const row = await this.table().where({ id, author }).first('plan');
    return row && JSON.parse(row.plan);
  }

  private table() {
    return this.db<PlanRow>('plans');
  }
}
