import type {
  AuthService,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  type Entity,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import { NotAllowedError, ServiceUnavailableError } from '@backstage/errors';
import {
  catalogEntityDeletePermission,
  catalogLocationDeletePermission,
} from '@backstage/plugin-catalog-common/alpha';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import {
  clustersOf,
  entityAnnotations,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import type { PlanNote } from 'reconciliation-health-engine';
import type { Caller } from '../../access/Caller';
import { componentHistory } from '../store/componentHistory';
import type { Settings } from '../../config/Settings';
import type { EntityQuery } from '../../entities/EntityQuery';
import { excludedAmong, excludedIn } from '../../health/clustersOfEntity';
import type { HealthReader } from '../../health/HealthReader';
import { describeError } from '../../util/describeError';
import { clustersInForce, type EarlierDecommission } from './lastDecommission';
import { soleLocationOf } from './soleLocationOf';
import type { Unregistration } from '../store/Unregistration';

interface Where {
  cluster: string;
  query: EntityQuery;
  earlier?: EarlierDecommission;
}

export interface UnregisterPlan {
  unregistration: Unregistration;
  blockers: PlanNote[];
  warnings: PlanNote[];
}

/** Works out what unregistering an entity would do, for a caller whom the catalog lets do that. */
export class Unregistrar {
  constructor(
    private readonly services: {
      auth: AuthService;
      catalog: CatalogService;
      db: Knex;
      health: HealthReader;
      permissions: PermissionsService;
      settings: Settings;
    },
  ) {}

  async plan(
    { credentials }: Caller,
    entity: Entity,
    where: Where,
  ): Promise<UnregisterPlan> {
    const entityRef = stringifyEntityRef(entity);
    const decisions = await this.services.permissions.authorize(
      [
        { permission: catalogEntityDeletePermission, resourceRef: entityRef },
        { permission: catalogLocationDeletePermission },
      ],
      { credentials },
    );
    const [mayDelete, mayDeleteLocation] = decisions.map(
      ({ result }) => result === AuthorizeResult.ALLOW,
    );
    if (!mayDelete) {
      throw new NotAllowedError(
        `Unregistering needs the permission \`${catalogEntityDeletePermission.name}\` on this entity. Finalize without it, or ask an administrator to grant it.`,
      );
    }
    const { uid } = entity.metadata;
    if (!uid)
      throw new ServiceUnavailableError(
        `The catalog gave no UID for ${entityRef}.`,
      );
    const locationId = mayDeleteLocation
      ? await this.soleLocation(entity)
      : undefined;
    return {
      unregistration: {
        entityRef,
        uid,
        locationId,
        returnsFrom: locationId ? undefined : sourceOf(entity),
      },
      blockers: await this.otherClusters(entity, where),
      warnings: warningsFor(entity, locationId !== undefined),
    };
  }

  private async soleLocation(entity: Entity): Promise<string | undefined> {
    const { auth, catalog } = this.services;
    return soleLocationOf(
      catalog,
      entity,
      await auth.getOwnServiceCredentials(),
    ).catch(error => {
      throw new ServiceUnavailableError(
        `The catalog did not answer: ${describeError(error)}`,
      );
    });
  }

  /** Without the entity, nobody could decommission or finalize what is left there. */
  private async otherClusters(
    entity: Entity,
    { cluster, query, earlier }: Where,
  ): Promise<PlanNote[]> {
    const { db, health, settings } = this.services;
    const entityRef = stringifyEntityRef(entity);
    const presence = await health.presenceOf(entityRef, query);
    const history = await componentHistory(db, entityRef);
    const names = new Set([
      ...presence.keys(),
      ...excludedAmong(query.clusters, excludedIn(settings)),
      ...[...settings.actions.clusters.keys()].filter(
        name => query.clusters?.includes(name) ?? true,
      ),
    ]);
    // What was narrowed can leave the rest of the entity in this cluster too.
    if (
      !earlier?.operation.heading.part ||
      ['absent', 'deleted'].includes(presence.get(cluster) ?? '')
    )
      names.delete(cluster);
    const finalizedAlong = earlier
      ? [cluster, ...clustersInForce(earlier)]
      : [];
    return [...names].flatMap(name => {
      const seen = presence.get(name) ?? 'unknown';
      const last = finalizedAlong.includes(name)
        ? 'finalize'
        : history.find(
            one => clustersOf(one).includes(name) && one.state === 'succeeded',
          )?.action;
      if (seen === 'absent' && last !== 'decommission') return [];
      // What a finalize spared stays for good.
      if (seen === 'deleted' && last === 'finalize') return [];
      return {
        code: 'in-other-cluster',
        message:
          seen === 'unknown'
            ? `\`${name}\` has not been searched in full lately, and may have objects of the entity. Finalize without unregistering, or name the entity's clusters in its annotation \`${entityAnnotations.clusters}\`.`
            : `Cluster \`${name}\` still has objects of the entity. Finalize without unregistering here, and unregister with the last cluster.`,
      };
    });
  }
}

/** What lists the entity. Nothing for an orphan, whose source has dropped it. */
function sourceOf({
  metadata: { annotations = {} },
}: Entity): string | undefined {
  if (annotations['backstage.io/orphan'] === 'true') return undefined;
  return (
    annotations[ANNOTATION_LOCATION] ??
    annotations[ANNOTATION_ORIGIN_LOCATION] ??
    'its provider'
  );
}

function warningsFor(entity: Entity, removesLocation: boolean): PlanNote[] {
  const origin = entity.metadata.annotations?.[ANNOTATION_ORIGIN_LOCATION];
  const source = sourceOf(entity);
  const ref = `\`${stringifyEntityRef(entity)}\``;
  const removal = {
    code: 'unregister',
    message:
      source && !removesLocation
        ? `At the end, ${ref} is unregistered, though not for good.`
        : `At the end, ${ref} is removed from the catalog${
            removesLocation
              ? `, with its location \`${origin}\`, which holds nothing else`
              : ''
          }.`,
  };
  const comeback = {
    code: 'entity-comes-back',
    message: removesLocation
      ? `If discovery covers \`${source}\`, it will bring the entity back until it is removed from there.`
      : `The catalog will bring the entity back for as long as \`${source}\` has it. Remove it from there.`,
  };
  return source ? [removal, comeback] : [removal];
}
