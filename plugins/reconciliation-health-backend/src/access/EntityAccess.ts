import pLimit from 'p-limit';
import type {
  BackstageCredentials,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import { catalogEntityReadPermission } from '@backstage/plugin-catalog-common/alpha';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import {
  AuthorizeResult,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import { healthReadPermission } from 'backstage-plugin-reconciliation-health-common';
import { LRUCache } from 'lru-cache';
import { findEntity } from '../entities/findEntity';
import { getEntities } from '../entities/getEntities';
import { hash } from '../util/hash';
import { isAllowed } from './isAllowed';
import { type MayRead, readsAll } from './unveil';

const VERDICT_LIFE_MS = 5 * 60_000;
const MAX_REMEMBERED_CALLERS = 200;
/** The permission backend and the catalog take 100 kB in a request, and each item repeats the conditions. */
const REQUEST_BYTES = 90_000;
const ITEM_BYTES = 450;

export interface EntityRow {
  entity: { ref: string };
}

interface Decisions {
  health: PolicyDecision;
  catalog: PolicyDecision;
}

interface KnownAnswers {
  /** An entity that changes is a new object, and so is judged again. */
  byEntity: WeakMap<EntityRow['entity'], boolean>;
  /** A page's requests arrive together, and the first does the work for all. */
  inTurn: pLimit.Limit;
}

/**
 * Who may see which entities: those that both the catalog and the health permission allow. The policy is asked each
 * time. For lists, what its conditions came to for each entity is remembered, while both stay the same.
 */
export class EntityAccess {
  private readonly known = new LRUCache<string, KnownAnswers>({
    max: MAX_REMEMBERED_CALLERS,
    ttl: VERDICT_LIFE_MS,
  });

  constructor(
    private readonly services: {
      catalog: CatalogService;
      permissions: PermissionsService;
    },
  ) {}

  /** One that the catalog hides is "not found". */
  async get(
    entityRef: string,
    credentials: BackstageCredentials,
  ): Promise<Entity> {
    // Side by side, as each takes a round trip. A refusal still comes first, whatever the catalog says.
    const lookUp = findEntity(this.services.catalog, entityRef, credentials);
    lookUp.catch(() => {});
    if (!(await this.mayReadHealth(entityRef, credentials)))
      throw new NotAllowedError(`You may not read the health of ${entityRef}`);

    const entity = await lookUp;
    if (!entity) throw new NotFoundError(`No entity ${entityRef} was found`);
    return entity;
  }

  async mayReadHealth(
    entityRef: string,
    credentials: BackstageCredentials,
  ): Promise<boolean> {
    return isAllowed(this.services, credentials, {
      permission: healthReadPermission,
      resourceRef: entityRef,
    });
  }

  /** Refuses a caller who may read no entity's health at all. */
  async decide(credentials: BackstageCredentials): Promise<Decisions> {
    const [health, catalog] =
      await this.services.permissions.authorizeConditional(
        [
          { permission: healthReadPermission },
          { permission: catalogEntityReadPermission },
        ],
        { credentials },
      );
    if (health.result === AuthorizeResult.DENY) {
      throw new NotAllowedError(
        `You do not have the permission \`${healthReadPermission.name}\`.`,
      );
    }
    return { health, catalog };
  }

  async readable<T extends EntityRow>(
    rows: readonly T[],
    credentials: BackstageCredentials,
  ): Promise<readonly T[]> {
    const decisions = await this.decide(credentials);
    const { health, catalog } = decisions;
    if (catalog.result === AuthorizeResult.DENY) return [];
    if (!isConditional(health) && !isConditional(catalog)) return rows;

    const key = hash(
      JSON.stringify([
        credentials.principal,
        conditionsOf(health),
        conditionsOf(catalog),
      ]),
    );
    const known = this.known.get(key) ?? {
      byEntity: new WeakMap(),
      inTurn: pLimit(1),
    };
    if (!this.known.has(key)) this.known.set(key, known);

    const { byEntity, inTurn } = known;
    const batchSize = Math.ceil(
      REQUEST_BYTES / (ITEM_BYTES + Buffer.byteLength(conditionsOf(health))),
    );
    return inTurn(async () => {
      const open = rows.filter(({ entity }) => !byEntity.has(entity));
      for (let start = 0; start < open.length; start += batchSize) {
        const batch = open.slice(start, start + batchSize);
        const refs = batch.map(({ entity }) => entity.ref);
        const allowed = await this.judge(refs, decisions, credentials);
        for (const { entity } of batch)
          byEntity.set(entity, allowed.has(entity.ref));
      }
      return rows.filter(({ entity }) => byEntity.get(entity));
    });
  }

  /** For the few other entities that one answer tells of. */
  async among(
    refs: readonly string[],
    credentials: BackstageCredentials,
  ): Promise<MayRead> {
    if (refs.length === 0) return readsAll;
    const rows = refs.map(ref => ({ entity: { ref } }));
    return mayReadOf(rows, await this.readable(rows, credentials));
  }

  private async judge(
    refs: string[],
    { health, catalog }: Decisions,
    credentials: BackstageCredentials,
  ): Promise<Set<string>> {
    let allowed = refs;
    if (isConditional(catalog)) {
      const entities = await getEntities(
        this.services.catalog,
        { entityRefs: allowed, fields: ['kind'] },
        credentials,
      );
      allowed = allowed.filter((_, index) => entities[index]);
    }
    if (isConditional(health) && allowed.length > 0) {
      const answers = await this.services.permissions.authorize(
        allowed.map(resourceRef => ({
          permission: healthReadPermission,
          resourceRef,
        })),
        { credentials },
      );
      allowed = allowed.filter(
        (_, index) => answers[index].result === AuthorizeResult.ALLOW,
      );
    }
    return new Set(allowed);
  }
}

/** Only a policy without conditions gives all rows back as they are, and only that speaks for an entity that has left. */
export function mayReadOf(
  all: readonly EntityRow[],
  readable: readonly EntityRow[],
): MayRead {
  if (readable === all) return readsAll;
  let refs: Set<string> | undefined;
  return ref =>
    (refs ??= new Set(readable.map(({ entity }) => entity.ref))).has(ref);
}

function isConditional({ result }: PolicyDecision): boolean {
  return result === AuthorizeResult.CONDITIONAL;
}

function conditionsOf(decision: PolicyDecision): string {
  return decision.result === AuthorizeResult.CONDITIONAL
    ? JSON.stringify(decision.conditions)
    : '';
}
