import {
  AuthorizeResult,
  type PermissionCondition,
  type PermissionCriteria,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import { PLUGIN_ID } from 'backstage-plugin-reconciliation-health-common';
import { metadataTrait, specTraits, Traits } from '../entities/traitsOf';

type Criteria = PermissionCriteria<PermissionCondition>;

type Reading = (traits: Traits) => unknown;

const field =
  (name: string): Reading =>
  ({ fields }) =>
    Object.hasOwn(fields, name) ? fields[name] : null;

/** What one of the catalog's own rules reads, or its namesake in `entityRules`. Nothing for any other, which may read anything. */
function readingOf({
  rule,
  params = {},
}: PermissionCondition): Reading | undefined {
  const lower = (value: unknown) => String(value).toLowerCase();
  switch (rule) {
    case 'IS_ENTITY_KIND':
      return field('kind');
    case 'IS_ENTITY_OWNER': {
      const claims = new Set([params.claims].flat().map(lower));
      return ({ owners }) => owners.filter(owner => claims.has(lower(owner)));
    }
    case 'HAS_ANNOTATION':
      return field(`annotation.${lower(params.annotation)}`);
    case 'HAS_LABEL':
      return field(`label.${lower(params.label)}`);
    case 'HAS_METADATA':
      return field(metadataTrait(String(params.key)));
    case 'HAS_SPEC':
      return specTraits.includes(String(params.key))
        ? field(`spec.${params.key}`)
        : undefined;
    default:
      return undefined;
  }
}

function conditionsIn(criteria: Criteria): PermissionCondition[] {
  if ('allOf' in criteria) return criteria.allOf.flatMap(conditionsIn);
  if ('anyOf' in criteria) return criteria.anyOf.flatMap(conditionsIn);
  return 'not' in criteria ? conditionsIn(criteria.not) : [criteria];
}

/**
 * Gives equal texts for entities that these decisions cannot tell apart, so that Backstage need judge only one of them.
 * It never works a condition out itself. Nothing where a condition may read more than an entity's traits.
 */
export function likenessUnder(
  decisions: readonly PolicyDecision[],
): ((traits: Traits) => string | undefined) | undefined {
  const readings = decisions.flatMap(decision =>
    decision.result === AuthorizeResult.CONDITIONAL
      ? conditionsIn(decision.conditions).map(one =>
          ['catalog', PLUGIN_ID].includes(decision.pluginId)
            ? readingOf(one)
            : undefined,
        )
      : [],
  );
  return readings.includes(undefined)
    ? undefined
    : traits =>
        traits.isOdd
          ? undefined
          : JSON.stringify(readings.map(read => read?.(traits)));
}
