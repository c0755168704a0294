import type { Acknowledgement } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { inBatches } from './inBatches';
import type { StoredSufferer } from './StoredSufferer';
import type { IncidentRow, SuffererRow } from './tables';

export interface StoredAcknowledgement extends Required<Acknowledgement> {
  /** The entities that its author saw in the incident, and so may have written of. */
  about: string[];
}

export interface StoredIncident {
  id: string;
  /** Without those whose place another has taken. */
  sufferers: StoredSufferer[];
  acknowledgement?: StoredAcknowledgement;
  /** JSON that only the notifier reads. */
  told: string | null;
}

/** Each cluster's scan writes its own sufferers. `write` belongs in its fenced transaction. */
export class IncidentStore {
  constructor(private readonly db: Knex) {}

  async find(id: string): Promise<StoredIncident | undefined> {
    const [incident] = await this.read([id]);
    return incident;
  }

  /** Those that are open, and those of which a part has ended since then. */
  async list(endedSince?: number): Promise<StoredIncident[]> {
    const query = this.sufferers().whereNull('ended_at');
    if (endedSince !== undefined) query.orWhere('ended_at', '>=', endedSince);
    return this.read(await query.distinct().pluck('incident_id'));
  }

  /** Those that are open, and those whose end has not been told. */
  async listUnconcluded(): Promise<StoredIncident[]> {
    const open = await this.sufferers()
      .whereNull('ended_at')
      .pluck('incident_id');
    const untold = await this.incidents()
      .where({ concluded: false })
      .pluck('id');
    return this.read([...new Set([...open, ...untold])]);
  }

  /** The open sufferers of these clusters, and those that have ended since then. */
  async sufferersIn(
    clusters: readonly string[],
    endedSince = Number.MAX_SAFE_INTEGER,
  ): Promise<StoredSufferer[]> {
    const rows = await this.sufferers()
      .whereIn('cluster', clusters)
      .where(q => q.whereNull('ended_at').orWhere('ended_at', '>=', endedSince))
      .select('sufferer');
    return rows.map(row => JSON.parse(row.sufferer));
  }

  async write(sufferers: readonly StoredSufferer[]): Promise<void> {
    await inBatches(sufferers, async batch => {
      const ids = [...new Set(batch.map(({ incidentId }) => incidentId))];
      await this.incidents()
        .insert(ids.map(id => ({ id })))
        .onConflict('id')
        .ignore();
      await this.sufferers()
        .insert(
          batch.map(one => ({
            id: one.id,
            incident_id: one.incidentId,
            cluster: one.cluster,
            entity_ref: one.entityRef,
            ended_at: one.end?.at ?? null,
            sufferer: JSON.stringify(one),
          })),
        )
        .onConflict('id')
        .merge();
    });
  }

  /** Belongs in the transaction that queues the messages. */
  async noteTold(id: string, told: string, concluded: boolean): Promise<void> {
    await this.incidents().where({ id }).update({ told, concluded });
  }

  /** False if someone other than `replaces` has acknowledged it meanwhile. */
  async acknowledge(
    id: string,
    next: StoredAcknowledgement | undefined,
    replaces: string | undefined,
  ): Promise<boolean> {
    const written = await this.incidents()
      .where({ id, acknowledged_by: replaces ?? null })
      .update({
        acknowledged_by: next?.by ?? null,
        acknowledgement: next ? JSON.stringify(next) : null,
      });
    return written > 0;
  }

  /** By incident id. */
  async acknowledgers(
    ids: readonly string[],
  ): Promise<Map<string, string | null>> {
    const names = new Map<string, string | null>();
    await inBatches(ids, async batch => {
      for (const row of await this.incidents()
        .whereIn('id', batch)
        .select('id', 'acknowledged_by'))
        names.set(row.id, row.acknowledged_by);
    });
    return names;
  }

  /** An incident goes whole, once its last sufferer ended before `cutoff`. */
  async prune(cutoff: number): Promise<void> {
    const kept = this.sufferers()
      .whereNull('ended_at')
      .orWhere('ended_at', '>=', cutoff)
      .select('incident_id');
    await this.sufferers().whereNotIn('incident_id', kept).delete();
    await this.incidents()
      .whereNotIn('id', this.sufferers().select('incident_id'))
      .delete();
  }

  private async read(ids: readonly string[]): Promise<StoredIncident[]> {
    const incidents = new Map<string, StoredIncident>();
    await inBatches(ids, async batch => {
      for (const {
        id,
        told,
        acknowledgement,
      } of await this.incidents().whereIn('id', batch))
        incidents.set(id, {
          id,
          told,
          sufferers: [],
          acknowledgement: acknowledgement
            ? JSON.parse(acknowledgement)
            : undefined,
        });
      for (const row of await this.sufferers()
        .whereIn('incident_id', batch)
        .orderBy(['entity_ref', 'cluster', 'id'])) {
        const sufferer: StoredSufferer = JSON.parse(row.sufferer);
        if (sufferer.end?.how !== 'continued')
          incidents.get(row.incident_id)?.sufferers.push(sufferer);
      }
    });
    return [...incidents.values()];
  }

  private incidents() {
    return this.db<IncidentRow>('incidents');
  }

  private sufferers() {
    return this.db<SuffererRow>('sufferers');
  }
}
