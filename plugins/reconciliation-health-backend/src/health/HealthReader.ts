import { type Entity, stringifyEntityRef } from '@backstage/catalog-model';
import type { EntityHealth } from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import type { Settings } from '../config/Settings';
import { ClusterStore } from '../database/ClusterStore';
import { EntityStore } from '../database/EntityStore';
import { readReports } from '../database/readReports';
import { hashQuery } from '../entities/EntityQuery';
import { readEntityQuery } from '../entities/readEntityQuery';
import { sumUpEntity } from './sumUpEntity';

/** Answers from the database alone, on any replica. The caller authorizes. */
export class HealthReader {
  constructor(
    private readonly options: {
      db: Knex;
      settings: Settings;
      onNewEntity(): void;
    },
  ) {}

  async read(entity: Entity): Promise<EntityHealth> {
    const { db, settings, onNewEntity } = this.options;
    const reading = readEntityQuery(entity, settings);
    if (reading.state !== 'valid') {
      return {
        health: 'unknown',
        findings: [],
        clusters: [],
        selection: reading,
      };
    }

    const { query } = reading;
    const ref = stringifyEntityRef(entity);
    const { revision, isNew } = await new EntityStore(db).remember(ref, query);
    if (isNew) onNewEntity();

    // In this order, the reports are at least as new as the clusters say they are.
    const clusters = await new ClusterStore(db).list();
    const reports = await readReports(db, ref, hashQuery(query));
    return sumUpEntity({
      query,
      revision,
      clusters,
      reports,
      now: Date.now(),
      staleAfterMs: settings.staleAfterMs,
    });
  }
}
