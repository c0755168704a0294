import { setImmediate } from 'node:timers/promises';
import type { Acknowledgement } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { boundedStart, ofEntities } from './boundedStart';
import { inBatches } from './inBatches';
import type { StoredSufferer } from './StoredSufferer';
import type { IncidentRow, SuffererRow } from './tables';

const MAX_ENDED_SUFFERERS = 10_000;
const INCIDENTS_PER_PRUNING = 500;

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

/** Each cluster's scan writes its own sufferers. */
export class IncidentStore {
  constructor(private readonly db: Knex) {}

  async find(id: string): Promise<StoredIncident | undefined> {
    const [incident] = await this.read([id]);
    return incident;
  }

  /**
   * Those that are open, and those of which a part has ended since then. Where those are too many, `completeSince` is the
   * later time from which they are given. With `entityRefs`, those of no such entity may be left out.
   */
  async list(
    endedSince?: number,
    entityRefs?: readonly string[],
  ): Promise<{ incidents: StoredIncident[]; completeSince?: number }> {
    const wanted = () => ofEntities(this.sufferers(), entityRefs);
    const open = await wanted().whereNull('ended_at').pluck('incident_id');
    if (endedSince === undefined)
      return { incidents: await this.read([...new Set(open)]) };
    const start = await boundedStart(
      wanted(),
      'ended_at',
      endedSince,
      MAX_ENDED_SUFFERERS,
    );
    const ended = await wanted()
      .where('ended_at', '>=', start)
      .pluck('incident_id');
    return {
      incidents: await this.read([...new Set([...open, ...ended])]),
      completeSince: start > endedSince ? start : undefined,
    };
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
    const inClusters = () =>
      this.sufferers().whereIn('cluster', clusters).select('sufferer');
    const rows = [
      ...(await inClusters().whereNull('ended_at')),
      ...(await inClusters().where('ended_at', '>=', endedSince)),
    ];
    return rows.map(row => JSON.parse(row.sufferer));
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
    const isKept = this.db('sufferers as kept')
      .whereRaw('kept.incident_id = sufferers.incident_id')
      .where(q =>
        q.whereNull('kept.ended_at').orWhere('kept.ended_at', '>=', cutoff),
      );
    for (;;) {
      const ids = await this.sufferers()
        .where('ended_at', '<', cutoff)
        .whereNotExists(isKept.clone())
        .limit(INCIDENTS_PER_PRUNING)
        .pluck('incident_id');
      if (ids.length === 0) return;
      await this.db.transaction(async tx => {
        await tx('sufferers').whereIn('incident_id', ids).delete();
        await tx('incidents').whereIn('id', ids).delete();
      });
      await setImmediate();
    }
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
