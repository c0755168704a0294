import { randomUUID } from 'node:crypto';
import type { Silence } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import type { MaintenanceWindowRow, SilenceRow } from './tables';

export interface SilencedFinding {
  entityRef: string;
  cluster: string;
  /** The hash of the finding's id. */
  findingKey: string;
}

export interface StoredSilence extends SilencedFinding {
  id: string;
  silence: Silence;
}

export interface StoredWindow {
  id: string;
  silence: Silence & Required<Pick<Silence, 'window'>>;
}

/** A silence outlasts its finding, so it also covers the finding's return. */
export class SilenceStore {
  constructor(private readonly db: Knex) {}

  async inForce(now: number, entityRef?: string): Promise<StoredSilence[]> {
    const rows = await this.table()
      .where(entityRef === undefined ? {} : { entity_ref: entityRef })
      .where('until', '>', now);
    return rows.map(row => ({
      id: row.id,
      entityRef: row.entity_ref,
      cluster: row.cluster,
      findingKey: row.finding_key,
      silence: {
        reason: row.reason,
        until: new Date(Number(row.until)).toISOString(),
        createdBy: row.created_by,
        createdAt: new Date(Number(row.created_at)).toISOString(),
      },
    }));
  }

  /** Replaces an earlier silence of the same finding. */
  async put({ silence, ...finding }: Omit<StoredSilence, 'id'>): Promise<void> {
    await this.table()
      .insert({
        ...toKey(finding),
        id: randomUUID(),
        reason: silence.reason,
        until: Date.parse(silence.until),
        created_by: silence.createdBy,
        created_at: Date.parse(silence.createdAt),
      })
      .onConflict(['entity_ref', 'cluster', 'finding_key'])
      .merge();
  }

  async remove(finding: SilencedFinding): Promise<void> {
    await this.table().where(toKey(finding)).delete();
  }

  /** Those that have not ended, begun or not. */
  async windows(now: number): Promise<StoredWindow[]> {
    const rows = await this.windowTable()
      .where('until', '>', now)
      .orderBy('id');
    return rows.map(({ id, silence }) => ({
      id,
      silence: JSON.parse(silence),
    }));
  }

  async addWindow({ id, silence }: StoredWindow): Promise<void> {
    await this.windowTable().insert({
      id,
      until: Date.parse(silence.until),
      silence: JSON.stringify(silence),
    });
  }

  async removeWindow(id: string): Promise<void> {
    await this.windowTable().where({ id }).delete();
  }

  private windowTable() {
    return this.db<MaintenanceWindowRow>('maintenance_windows');
  }

  private table() {
    return this.db<SilenceRow>('silences');
  }
}

function toKey({ entityRef, cluster, findingKey }: SilencedFinding) {
  return { entity_ref: entityRef, cluster, finding_key: findingKey };
}
