import type { Entity } from '@backstage/catalog-model';
import { InputError, NotAllowedError } from '@backstage/errors';
import {
  isDataAction,
  partOf,
  takesWholeEntity,
  type ActionAvailability,
  type CreatePlanRequest,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import {
  plannableActions,
  Scope,
  type PlanRequest,
  toSelection,
} from 'reconciliation-health-engine';
import type { ActionAccess } from '../../access/ActionAccess';
import type { Caller } from '../../access/Caller';
import { hasRulesFor } from '../../access/changePolicy';
import { type Obstacle, obstacleTo, refusalsOf } from '../../access/obstacleTo';
import type { Settings } from '../../config/Settings';
import { environmentNamed } from '../../config/environmentNamed';
import { ClusterStore } from '../../database/ClusterStore';
import { readStandings } from '../../database/readStandings';
import { hashQuery } from '../../entities/EntityQuery';
import { normalizeEntityRef } from '../../entities/normalizeEntityRef';
import { ownersOf, readEntityQuery } from '../../entities/readEntityQuery';
import { storedHealthIn } from '../../health/storedHealthIn';
import { checkRequest } from './checkRequest';
import { foreseePolicy } from './foreseePolicy';
import { type EarlierDecommission, lastDecommission } from './lastDecommission';
import { leftPaused } from './leftPaused';
import type { UnregisterPlan, Unregistrar } from './Unregistrar';

/** A request that the config and the permission policy allow. */
export interface Admitted {
  asked: CreatePlanRequest;
  /** The caller's name. */
  requester: string;
  entity?: Entity;
  /** The clusters that the entity's annotations or dependencies allow. Without it, all. */
  entityClusters?: string[];
  request: PlanRequest;
  earlier?: EarlierDecommission;
  unregister?: UnregisterPlan;
}

/** The permission, and all else that is known before a cluster is asked. */
export class Admission {
  constructor(
    private readonly options: {
      access: ActionAccess;
      db: Knex;
      settings: Settings;
      unregistrar: Unregistrar;
    },
  ) {}

  async availability(
    caller: Caller,
    entityRef: string,
  ): Promise<ActionAvailability> {
    const { db, settings } = this.options;
    const facts = await this.factsOn(caller, entityRef, plannableActions);
    const scanned = await new ClusterStore(db).list();
    const clusters = [
      ...new Set([
        ...scanned.map(({ name }) => name),
        ...settings.actions.clusters.keys(),
      ]),
    ].sort();
    const { reading } = facts;
    const reports =
      reading.state === 'valid' && settings.environments.length > 0
        ? (await storedHealthIn(db)(entityRef))(hashQuery(reading.query))
            .reports
        : undefined;
    return {
      items: clusters.flatMap(cluster =>
        plannableActions.map(action => {
          const unavailable = obstacleTo({ action, cluster }, facts);
          return {
            cluster,
            action,
            ...(unavailable
              ? { unavailable }
              : foreseePolicy(
                  settings.environments,
                  reports?.get(cluster)?.environments,
                  action,
                )),
          };
        }),
      ),
      refusals: refusalsOf(clusters, facts),
      ...(settings.environments.length > 0 && {
        environments: settings.environments.map(({ name, clusters: own }) => ({
          name,
          clusters: own,
        })),
      }),
    };
  }

  async admit(caller: Caller, given: CreatePlanRequest): Promise<Admitted> {
    checkRequest(given);
    const asked = inClusterOfTarget(given);
    const { access, settings } = this.options;
    const { action, target } = asked;
    const { unregister: _, ...options } = asked.options ?? {};
    const request: PlanRequest = {
      action,
      target,
      options,
      asker: { ownershipRefs: caller.ownershipRefs, isAdmin: caller.isAdmin },
      conventions: settings.conventions,
      gitOpsNamespaces: settings.gitOpsNamespaces,
      systemNamespaces: settings.actions.systemNamespaces,
      cannotKeepSecrets: !settings.actions.encryptionKey,
      guarded: settings.environments
        .filter(one => hasRulesFor(one, action))
        .map(({ scope }) => scope),
    };
    if (!isDataAction(action))
      return this.admitOnEntity(caller, asked, request);

    const permitted = await access.permitted(caller, undefined, [action]);
    const obstacle = obstacleTo(asked, {
      permitted,
      settings: settings.actions,
    });
    if (obstacle) throw refusalFor(obstacle);
    return { asked, requester: caller.name, request };
  }

  private async admitOnEntity(
    caller: Caller,
    asked: CreatePlanRequest,
    request: PlanRequest,
  ): Promise<Admitted> {
    const { action, cluster, options } = asked;
    const entityRef = normalizeEntityRef(asked.entityRef ?? '');
    const facts = await this.factsOn(caller, entityRef, [action]);
    const { entity, reading } = facts;
    const obstacle = obstacleTo(asked, facts);
    if (obstacle || reading.state !== 'valid') throw refusalFor(obstacle);

    const { query } = reading;
    const earlier = takesWholeEntity(action)
      ? await lastDecommission(this.options, caller, {
          entityRef,
          cluster,
          part: partOf(options),
          orAnyPart: action === 'finalize',
        })
      : undefined;
    const part = partOf(options) ?? earlier?.operation.heading.part;
    const { target } = asked;
    return {
      asked: { ...asked, entityRef },
      requester: caller.name,
      entity,
      entityClusters: query.clusters,
      request: {
        ...request,
        options: { ...request.options, ...part },
        environment: part?.environment
          ? this.scopeOf(part.environment, cluster, earlier)
          : undefined,
        entity: {
          ref: entityRef,
          name: entity.metadata.name,
          selection: toSelection(query),
        },
        standings:
          target && action === 'rollback'
            ? await readStandings(this.options.db, cluster, target)
            : undefined,
        leftPaused:
          target && action === 'resume'
            ? await leftPaused(this.options.db, entityRef, {
                ...target,
                cluster,
              })
            : undefined,
      },
      earlier,
      unregister: options?.unregister
        ? await this.options.unregistrar.plan(caller, entity, {
            cluster,
            query,
            earlier,
          })
        : undefined,
    };
  }

  private scopeOf(
    name: string,
    cluster: string,
    earlier: EarlierDecommission | undefined,
  ): Scope {
    const environment = environmentNamed(
      this.options.settings.environments,
      name,
    );
    // A hub has its share of what was decommissioned on its spoke.
    if (!environment.clusters.includes(cluster) && !earlier)
      throw new InputError(
        `Cluster \`${cluster}\` is not in environment \`${name}\`.`,
      );
    return environment.scope;
  }

  private async factsOn(...args: Parameters<ActionAccess['onEntity']>) {
    const { access, settings } = this.options;
    const { entity, permitted } = await access.onEntity(...args);
    const [caller, entityRef, actions] = args;
    const namesOwners =
      permitted.size < actions.length &&
      (await access.mayReadHealth(caller, entityRef));
    return {
      entity,
      permitted,
      owners: namesOwners ? ownersOf(entity) : [],
      reading: readEntityQuery(entity, settings),
      settings: settings.actions,
    };
  }
}

/** A finding can offer an action on an object in another cluster than its own. */
function inClusterOfTarget(asked: CreatePlanRequest): CreatePlanRequest {
  if (!asked.target?.cluster) return asked;
  const { cluster, ...target } = asked.target;
  return { ...asked, cluster, target };
}

function refusalFor(obstacle: Obstacle | undefined): Error {
  return new NotAllowedError(`${obstacle?.reason} ${obstacle?.remedy}`);
}
