import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { type Entity, stringifyEntityRef } from '@backstage/catalog-model';
import type {
  EntityAutoscalers,
  EntityHealth,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import type { UnfilteredHealth, ViewFilter } from '../access/ViewFilter';
import type { Visible } from '../access/Visible';
import { derive } from '../access/Visible';
import { Environment } from '../config/Environment';
import type { Settings } from '../config/Settings';
import { environmentNamed } from '../config/environmentNamed';
import { IncidentStore } from '../database/IncidentStore';
import { SilencesInForce } from '../database/SilencesInForce';
import { readReplicaHistory } from '../database/readReplicaHistory';
import { type EntityQuery, hashQuery } from '../entities/EntityQuery';
import { EntityStore } from '../entities/EntityStore';
import {
  type DependencyServices,
  findClusterDependencies,
} from '../entities/findClusterDependencies';
import { ownedRefOf } from '../entities/ownedRefOf';
import { readEntityQuery } from '../entities/readEntityQuery';
import { excludedIn } from './clustersOfEntity';
import { cutAutoscalers, cutShort } from './cutShort';
import { linksOfFinding } from './links';
import { StoredByQuery, storedHealthIn } from './storedHealthIn';
import {
  type Presence,
  presenceOf,
  type Stored,
  sumUpEntity,
} from './sumUpEntity';
import { inEnvironments } from './sumUpEnvironments';

/** Answers from the database alone, on any replica. */
export class HealthReader {
  private readonly readStored: ReturnType<typeof storedHealthIn>;

  constructor(
    private readonly options: DependencyServices & {
      db: Knex;
      filter: ViewFilter;
      settings: Settings;
      onNewEntity(): void;
    },
  ) {
    this.readStored = storedHealthIn(options.db);
  }

  /** Lets the database work while the caller is being judged. Hand the result to `read`. */
  readAhead(entityRef: string): Promise<StoredByQuery> {
    const stored = this.readStored(entityRef);
    stored.catch(() => {});
    return stored;
  }

  async read(
    entity: Visible<Entity>,
    credentials: BackstageCredentials,
    environment?: string,
    ahead?: Promise<StoredByQuery>,
  ): Promise<Visible<EntityHealth>> {
    const { filter, settings } = this.options;
    const wanted =
      environment && environmentNamed(settings.environments, environment);
    const whole = await this.readWhole(entity, ahead);
    const shown = wanted ? narrowTo(wanted, whole) : whole;
    // After the filter, so that no link names what it has withheld.
    return derive(await filter.health(credentials, entity, shown), filtered => {
      const health = cutShort(filtered);
      return {
        ...health,
        findings: health.findings.map(finding => ({
          ...finding,
          links: linksOfFinding(settings.links, finding, entity.metadata.name),
        })),
      };
    });
  }

  /** With its silences and acknowledgements, and before any filter. The silenced findings come last. */
  async readWhole(
    entity: Entity,
    ahead?: Promise<StoredByQuery>,
  ): Promise<UnfilteredHealth> {
    const { db } = this.options;
    const subject = ownedRefOf(entity);
    const health = await this.sumUp(entity, ahead);
    if (health.findings.length === 0) return health;
    const [silences, acknowledgers] = await Promise.all([
      SilencesInForce.read(db, Date.now(), subject.ref),
      new IncidentStore(db).acknowledgers(
        health.findings.flatMap(({ incident }) => incident?.id ?? []),
      ),
    ]);
    const findings = health.findings
      .map(({ incident, ...finding }) => ({
        ...finding,
        incident: incident && {
          ...incident,
          acknowledgedBy: acknowledgers.get(incident.id) ?? undefined,
        },
        silence: silences.covering(subject, finding),
      }))
      .sort((a, b) => (a.silence ? 1 : 0) - (b.silence ? 1 : 0));
    return { ...health, findings };
  }

  async readAutoscalers(
    entity: Visible<Entity>,
    credentials: BackstageCredentials,
  ): Promise<EntityAutoscalers> {
    const items: EntityAutoscalers['items'] = [];
    const { clusters } = await this.options.filter.health(credentials, entity, {
      ...(await this.sumUp(entity)),
      findings: [],
    });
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
    return cutAutoscalers(items);
  }

  async presenceOf(
    entityRef: string,
    query: EntityQuery,
  ): Promise<Map<string, Presence>> {
    return presenceOf(await this.load(entityRef, query));
  }

  private async sumUp(
    entity: Entity,
    ahead?: Promise<StoredByQuery>,
  ): Promise<UnfilteredHealth> {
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
      await this.load(stringifyEntityRef(entity), reading.query, ahead),
    );
  }

  private async load(
    ref: string,
    query: EntityQuery,
    stored = this.readStored(ref),
  ): Promise<Stored> {
    const { settings } = this.options;
    const { known, ...found } = (await stored)(hashQuery(query));
    return {
      ...found,
      ...(known === undefined
        ? await this.remember(ref, query)
        : { revision: known }),
      query,
      excluded: excludedIn(settings),
      now: Date.now(),
      staleAfterMs: settings.staleAfterMs,
      environments: settings.environments,
    };
  }

  private async remember(ref: string, query: EntityQuery) {
    const { db, onNewEntity } = this.options;
    const clusterDependencies = (
      await findClusterDependencies(this.options, [[ref, query]])
    ).get(ref);
    const { revision, isNew } = await new EntityStore(db).remember(
      ref,
      query,
      clusterDependencies,
    );
    if (isNew) onNewEntity();
    return { revision, clusterDependencies };
  }
}

/** A cluster that stays is given whole, since its summaries are not kept by environment. */
function narrowTo(
  { name, clusters }: Environment,
  health: UnfilteredHealth,
): UnfilteredHealth {
  const narrowed = inEnvironments(health, [name]);
  const names = [
    ...clusters,
    ...narrowed.environments.flatMap(one =>
      one.clusters.map(cluster => cluster.name),
    ),
  ];
  return {
    ...health,
    ...narrowed,
    clusters: health.clusters.filter(cluster => names.includes(cluster.name)),
  };
}
