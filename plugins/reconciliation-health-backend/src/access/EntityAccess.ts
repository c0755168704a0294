import { AuthService } from '@backstage/backend-plugin-api';
import type {
  BackstageCredentials,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import type { Entity } from '@backstage/catalog-model';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import { catalogEntityReadPermission } from '@backstage/plugin-catalog-common/alpha';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { healthReadPermission } from 'backstage-plugin-reconciliation-health-common';
import { LRUCache } from 'lru-cache';
import { findEntity } from '../entities/findEntity';
import { getEntities } from '../entities/getEntities';
import { batched } from '../util/batched';
import { hash } from '../util/hash';
import {
  conditionsOf,
  Decisions,
  isConditional,
  Judged,
  Verdicts,
} from './Verdicts';
import { isAllowed } from './isAllowed';
import { type MayRead, readsAll } from './unveil';

const VERDICT_LIFE_MS = 5 * 60_000;
const MAX_REMEMBERED_CALLERS = 200;

export interface EntityRow {
  entity: Judged;
}

/**
 * Who may see which entities: those that both the catalog and the health permission allow. The policy is asked each
 * time. What its conditions came to for each sort of entity is remembered, while both stay the same.
 */
export class EntityAccess {
  private readonly known = new LRUCache<string, Verdicts>({
    max: MAX_REMEMBERED_CALLERS,
    ttl: VERDICT_LIFE_MS,
  });

  private readonly readCurrent = batched(
    async (entityRefs: readonly string[]) =>
      getEntities(
        this.services.catalog,
        { entityRefs: [...entityRefs] },
        await this.services.auth.getOwnServiceCredentials(),
      ),
  );

  constructor(
    private readonly services: {
      auth: AuthService;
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

  /** The same for a page's own request. It asks the policy once and the catalog once, and each would otherwise ask the other too. */
  async getQuickly(
    entityRef: string,
    credentials: BackstageCredentials,
  ): Promise<Entity> {
    // A service's restrictions are for this plugin, and do not say what the catalog shows it.
    if (!this.services.auth.isPrincipal(credentials, 'user'))
      return this.get(entityRef, credentials);
    const lookUp = this.readCurrent(entityRef);
    lookUp.catch(() => {});
    const refusal = () =>
      new NotAllowedError(`You may not read the health of ${entityRef}`);
    const decisions = await this.ask(credentials);
    if (decisions.health.result === AuthorizeResult.DENY) throw refusal();
    const entity = await lookUp;
    const verdict = entity
      ? await this.verdictsFor(decisions, credentials).onCurrent(
          entity,
          credentials,
        )
      : { health: !isConditional(decisions.health), catalog: false };
    if (!verdict.health) throw refusal();
    if (!entity || !verdict.catalog)
      throw new NotFoundError(`No entity ${entityRef} was found`);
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
    const { health, catalog } = await this.ask(credentials);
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

    const verdictOn = await this.verdictsFor(decisions, credentials).on(
      rows.map(({ entity }) => entity),
      credentials,
    );
    return rows.filter(({ entity }) => {
      const verdict = verdictOn(entity);
      return verdict?.catalog && verdict.health;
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

  private async ask(credentials: BackstageCredentials): Promise<Decisions> {
    const [health, catalog] =
      await this.services.permissions.authorizeConditional(
        [
          { permission: healthReadPermission },
          { permission: catalogEntityReadPermission },
        ],
        { credentials },
      );
    return { health, catalog };
  }

  private verdictsFor(
    decisions: Decisions,
    { principal }: BackstageCredentials,
  ): Verdicts {
    const key = hash(
      JSON.stringify([
        principal,
        conditionsOf(decisions.health),
        conditionsOf(decisions.catalog),
      ]),
    );
    const known =
      this.known.get(key) ??
      new Verdicts(
        { ...this.services, readCurrent: this.readCurrent },
        decisions,
      );
    if (!this.known.has(key)) this.known.set(key, known);
    return known;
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
