import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { type Entity, stringifyEntityRef } from '@backstage/catalog-model';
import type {
  EntityAutoscalers,
  EntityHealth,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import type { Settings } from '../config/Settings';
import { ClusterStore } from '../database/ClusterStore';
import { EntityStore } from '../entities/EntityStore';
import { readReports } from './readReports';
import { readReplicaHistory } from '../scan/autoscalers/ReplicaStore';
import { SilenceStore } from '../database/SilenceStore';
import { type EntityQuery, hashQuery } from '../entities/EntityQuery';
import { readEntityQuery } from '../entities/readEntityQuery';
import { withSilences } from './withSilences';
import type { ViewFilter } from '../access/ViewFilter';
import type { Visible } from '../access/Visible';
import {
  type Presence,
  presenceOf,
  type Stored,
  sumUpEntity,
} from './sumUpEntity';

/** Answers from the database alone, on any replica. */
export class HealthReader {
  constructor(
    private readonly options: {
      db: Knex;
      filter: ViewFilter;
      settings: Settings;
      onNewEntity(): void;
    },
  ) {}

  async read(
    entity: Visible<Entity>,
    credentials: BackstageCredentials,
  ): Promise<Visible<EntityHealth>> {
    const { db, filter } = this.options;
    const ref = stringifyEntityRef(entity);
    const [health, silences] = await Promise.all([
      this.sumUp(entity),
      new SilenceStore(db).inForce(Date.now(), ref),
    ]);
    const findings = withSilences(health.findings, silences);
    return filter.health(credentials, entity, { ...health, findings });
  }

  async readAutoscalers(entity: Entity): Promise<EntityAutoscalers> {
    const items: EntityAutoscalers['items'] = [];
    const { clusters } = await this.sumUp(entity);
    for (const { name: cluster, autoscalers } of clusters) {
      for (const summary of autoscalers) {
        const history = await readReplicaHistory(
          this.options.db,
          cluster,
          summary.ref,
        );
        items.push({ ...summary, cluster, history });
      }
    }
    return { items };
  }

  async presenceOf(
    entityRef: string,
    query: EntityQuery,
  ): Promise<Map<string, Presence>> {
    return presenceOf(await this.load(entityRef, query));
  }

  private async sumUp(entity: Entity): Promise<EntityHealth> {
    const reading = readEntityQuery(entity, this.options.settings);
    if (reading.state !== 'valid') {
      return {
        health: 'unknown',
        findings: [],
        clusters: [],
        selection: reading,
      };
    }
    return sumUpEntity(
      await this.load(stringifyEntityRef(entity), reading.query),
    );
  }

  private async load(ref: string, query: EntityQuery): Promise<Stored> {
    const { db, settings, onNewEntity } = this.options;
    const { revision, isNew } = await new EntityStore(db).remember(ref, query);
    if (isNew) onNewEntity();

    // In this order, the reports are at least as new as the clusters say they are.
    const store = new ClusterStore(db);
    const mayLackClusters = !(await store.isComplete());
    const clusters = await store.list();
    const reports = await readReports(db, ref, hashQuery(query));
    return {
      query,
      revision,
      clusters,
      mayLackClusters,
      reports,
      now: Date.now(),
      staleAfterMs: settings.staleAfterMs,
    };
  }
}
