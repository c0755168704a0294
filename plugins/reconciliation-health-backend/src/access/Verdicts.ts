import {
  BackstageCredentials,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import { Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { CatalogService } from '@backstage/plugin-catalog-node';
import {
  AuthorizeResult,
  PolicyDecision,
} from '@backstage/plugin-permission-common';
import { healthReadPermission } from 'backstage-plugin-reconciliation-health-common';
import pLimit from 'p-limit';
import { getEntities } from '../entities/getEntities';
import { Traits, traitsOf } from '../entities/traitsOf';
import { createPacer } from '../util/createPacer';
import { likenessUnder } from './likenessUnder';

/** The permission backend and the catalog take 100 kB in a request, and each item repeats the conditions. */
const REQUEST_BYTES = 90_000;
const ITEM_BYTES = 450;
/** After this many, each entity that is left is asked about. */
const MAX_SAMPLINGS = 3;

export interface Decisions {
  health: PolicyDecision;
  catalog: PolicyDecision;
}

export type Verdict = Record<keyof Decisions, boolean>;

export interface Judged {
  ref: string;
  /** As JSON. Without them, it is like no other. */
  traits?: string;
}

export function isConditional({ result }: PolicyDecision): boolean {
  return result === AuthorizeResult.CONDITIONAL;
}

export function conditionsOf(decision: PolicyDecision): string {
  return decision.result === AuthorizeResult.CONDITIONAL
    ? JSON.stringify(decision.conditions)
    : decision.result;
}

/** What one caller's conditions come to for each entity. Backstage is asked about one entity of each sort. */
export class Verdicts {
  /** An entity that changes is a new object, and so is judged again. */
  private readonly byEntity = new WeakMap<Judged, Verdict>();
  private readonly byLikeness = new Map<string, Verdict>();
  private readonly likenessOf?: (traits: Traits) => string | undefined;
  /** A page's requests arrive together, and the first does the work for all. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly services: {
      catalog: CatalogService;
      permissions: PermissionsService;
      readCurrent(entityRef: string): Promise<Entity | undefined>;
    },
    private readonly decisions: Decisions,
  ) {
    this.likenessOf = likenessUnder([decisions.health, decisions.catalog]);
  }

  /** For an entity that has just been read. */
  async onCurrent(
    entity: Entity,
    credentials: BackstageCredentials,
  ): Promise<Verdict> {
    const ref = stringifyEntityRef(entity);
    const likeness = this.likenessOf?.(traitsOf(entity));
    const known =
      likeness === undefined ? undefined : this.byLikeness.get(likeness);
    return (
      known ??
      (await this.judge([{ entity: { ref }, likeness }], credentials))[0]
    );
  }

  /** Gives a way to look up each of these. */
  on(
    entities: readonly Judged[],
    credentials: BackstageCredentials,
  ): Promise<(entity: Judged) => Verdict | undefined> {
    return this.inTurn(async () => {
      const pace = createPacer();
      let open = [];
      for (const entity of entities) {
        if (this.byEntity.has(entity)) continue;
        open.push({
          entity,
          likeness:
            entity.traits && this.likenessOf?.(JSON.parse(entity.traits)),
        });
        await pace();
      }
      // One that has changed since it was stored speaks for no other, so its sort is asked about again.
      for (let round = 1; ; round++) {
        open = open.filter(({ entity, likeness }) => {
          const known =
            this.byEntity.get(entity) ?? this.byLikeness.get(likeness ?? '');
          if (known) this.byEntity.set(entity, known);
          return !known;
        });
        if (open.length === 0) return entity => this.byEntity.get(entity);
        const samples =
          round > MAX_SAMPLINGS
            ? open
            : [
                ...new Map(
                  open.map(one => [one.likeness ?? one, one]),
                ).values(),
              ];
        const batchSize = Math.ceil(
          REQUEST_BYTES /
            (ITEM_BYTES +
              Buffer.byteLength(conditionsOf(this.decisions.health))),
        );
        for (let start = 0; start < samples.length; start += batchSize)
          await this.judge(
            samples.slice(start, start + batchSize),
            credentials,
          );
      }
    });
  }

  private async judge(
    samples: { entity: Judged; likeness?: string }[],
    credentials: BackstageCredentials,
  ): Promise<Verdict[]> {
    const { catalog, permissions, readCurrent } = this.services;
    const { decisions } = this;
    const refs = samples.map(({ entity }) => entity.ref);
    const [shown, answers] = await Promise.all([
      isConditional(decisions.catalog) &&
        getEntities(
          catalog,
          { entityRefs: refs, fields: ['kind'] },
          credentials,
        ),
      isConditional(decisions.health) &&
        permissions.authorize(
          refs.map(resourceRef => ({
            permission: healthReadPermission,
            resourceRef,
          })),
          { credentials },
        ),
    ]);
    return Promise.all(
      samples.map(async ({ entity, likeness }, at) => {
        const verdict = {
          catalog: shown
            ? Boolean(shown[at])
            : decisions.catalog.result === AuthorizeResult.ALLOW,
          health:
            (answers ? answers[at] : decisions.health).result ===
            AuthorizeResult.ALLOW,
        };
        const current = likeness && (await readCurrent(entity.ref));
        if (current && this.likenessOf?.(traitsOf(current)) === likeness)
          this.byLikeness.set(likeness, verdict);
        this.byEntity.set(entity, verdict);
        return verdict;
      }),
    );
  }
}
