import { randomUUID } from 'node:crypto';
import {
  type Entity,
  parseEntityRef,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import {
  InputError,
  NotAllowedError,
  ServiceUnavailableError,
} from '@backstage/errors';
import type {
  ActionAvailability,
  CreatePlanRequest,
  OpenPlan,
} from 'backstage-plugin-reconciliation-health-common';
import { readForPlan } from 'backstage-plugin-reconciliation-health-node';
import type { Knex } from 'knex';
import pLimit from 'p-limit';
import {
  makePlan,
  type Plan,
  type PlanRequest,
  type PlanResult,
  type ReadNeed,
  type Snapshot,
} from 'reconciliation-health-engine';
import type { Settings } from '../config/Settings';
import { ClusterStore } from '../database/ClusterStore';
import { PlanStore } from '../database/PlanStore';
import { toSelection } from '../entities/EntityQuery';
import { readEntityQuery } from '../entities/readEntityQuery';
import { executableActions } from '../operations/executableActions';
import { describeError } from '../util/describeError';
import type { ActionAccess } from './ActionAccess';
import type { ActionClusters } from './ActionClusters';
import type { Caller } from './Caller';
import { incompleteRead } from './incompleteRead';
import { obstacleTo } from './obstacleTo';

/** Each plan holds whole namespaces in memory while it is made. */
const MAX_PARALLEL_PLANS = 4;

/** A request that the config and the permission policy allow. */
export interface Admitted {
  asked: CreatePlanRequest;
  entity: Entity;
  request: PlanRequest;
}

export interface FreshPlan extends PlanResult {
  snapshot: Snapshot;
}

/** Makes plans from fresh reads, for callers who hold both keys. It never writes to a cluster. */
export class Planner {
  private readonly inTurn = pLimit(MAX_PARALLEL_PLANS);

  constructor(
    private readonly options: {
      access: ActionAccess;
      actionClusters: ActionClusters;
      db: Knex;
      settings: Settings;
    },
  ) {}

  async create(caller: Caller, asked: CreatePlanRequest): Promise<OpenPlan> {
    const admitted = await this.admit(caller, asked);
    return this.open(caller, admitted, await this.plan(admitted));
  }

  async availability(
    caller: Caller,
    entityRef: string,
  ): Promise<ActionAvailability> {
    const { db, settings } = this.options;
    const facts = await this.factsOn(caller, entityRef, executableActions);
    const scanned = await new ClusterStore(db).list();
    const clusters = new Set([
      ...scanned.map(({ name }) => name),
      ...settings.actions.clusters.keys(),
    ]);
    return {
      items: [...clusters].sort().flatMap(cluster =>
        executableActions.map(action => ({
          cluster,
          action,
          unavailable: obstacleTo({ action, cluster }, facts),
        })),
      ),
    };
  }

  /** The first key. */
  async admit(caller: Caller, asked: CreatePlanRequest): Promise<Admitted> {
    const { action, target } = asked;
    if (!executableActions.includes(action))
      throw new InputError(`There is no action ${action}.`);
    const ref = entityRefOf(asked);
    const facts = await this.factsOn(caller, ref, [action]);
    const { entity, reading } = facts;
    const obstacle = obstacleTo(asked, facts);
    if (obstacle || reading.state !== 'valid')
      throw new NotAllowedError(`${obstacle?.reason} ${obstacle?.remedy}`);

    const { conventions, actions } = this.options.settings;
    return {
      asked: { ...asked, entityRef: ref },
      entity,
      request: {
        action,
        target,
        entity: {
          ref,
          name: entity.metadata.name,
          selection: toSelection(reading.query),
        },
        asker: { ownershipRefs: caller.ownershipRefs, isAdmin: caller.isAdmin },
        conventions,
        systemNamespaces: actions.systemNamespaces,
      },
    };
  }

  /** The second key, and the plan. */
  async plan(
    { asked, request }: Admitted,
    needs?: ReadNeed[],
  ): Promise<FreshPlan> {
    const { result, snapshot } = await this.inTurn(async () => {
      const { connection } = await this.options.actionClusters.get(
        asked.cluster,
      );
      return readForPlan(
        connection,
        read => makePlan(read, request, new Date()),
        { needs },
      );
    }).catch(error => {
      throw new ServiceUnavailableError(
        `Cluster ${asked.cluster} could not be read: ${describeError(error)}`,
      );
    });
    if (result.refusal && incompleteRead(result)) {
      throw new ServiceUnavailableError(
        `Cluster ${asked.cluster} could be read only in part, so it is not known whether you may act there.`,
      );
    }
    if (result.refusal) throw new NotAllowedError(result.refusal.message);
    return { ...result, plan: this.requireKey(result.plan), snapshot };
  }

  /** Stores a plan, so that its author can confirm it. */
  async open(
    caller: Caller,
    { asked }: Admitted,
    fresh: FreshPlan,
  ): Promise<OpenPlan> {
    const { db, settings } = this.options;
    const plan: OpenPlan = {
      ...fresh.plan,
      id: randomUUID(),
      entityRef: asked.entityRef,
      cluster: asked.cluster,
      expiresAt: new Date(
        Date.now() + settings.actions.planExpiryMs,
      ).toISOString(),
    };
    await new PlanStore(db).add(caller.name, {
      plan,
      asked,
      fingerprint: fresh.fingerprint,
      needs: fresh.needs,
    });
    return plan;
  }

  private async factsOn(...args: Parameters<ActionAccess['onEntity']>) {
    const { access, settings } = this.options;
    const { entity, permitted } = await access.onEntity(...args);
    return {
      entity,
      permitted,
      reading: readEntityQuery(entity, settings),
      settings: settings.actions,
    };
  }

  private requireKey(plan: Plan): Plan {
    const copied = plan.steps.find(
      step => step.verb === 'delete' && step.saveCopy,
    );
    if (!copied || this.options.settings.actions.encryptionKey) return plan;
    const message = `\`${copied.ref.name}\` has to be saved before it is deleted, and there is no key to encrypt it with. An administrator can set \`reconciliationHealth.actions.encryptionKey\`.`;
    return {
      ...plan,
      steps: [],
      blockers: [{ code: 'no-encryption-key', message, ref: copied.ref }],
    };
  }
}

function entityRefOf({ action, entityRef }: CreatePlanRequest): string {
  if (!entityRef)
    throw new InputError(`The action ${action} needs an entityRef.`);
  try {
    return stringifyEntityRef(parseEntityRef(entityRef));
  } catch (error) {
    throw new InputError(`The entityRef is invalid: ${describeError(error)}`);
  }
}
