import { type Entity, RELATION_OWNED_BY } from '@backstage/catalog-model';
import type { PermissionRuleParams } from '@backstage/plugin-permission-common';
import type { PermissionRule } from '@backstage/plugin-permission-node';
// Backstage 1.46 takes no other schemas than zod 3's.
import { z } from 'zod/v3';

function isSame(value: unknown, text: string): boolean {
  return String(value).toLowerCase() === text.toLowerCase();
}

type Field = [path: string, value: unknown];

/** As in the catalog's search, a list's items share its path, and the tag `java` is also the field `tags.java`. */
function fieldsIn(found: unknown, path: string): Field[] {
  if (Array.isArray(found))
    return found.flatMap((item): Field[] =>
      typeof item === 'string'
        ? [
            [path, item],
            [`${path}.${item}`, true],
          ]
        : fieldsIn(item, path),
    );
  if (typeof found !== 'object' || found === null) return [[path, found]];
  return Object.entries(found).flatMap(([key, inner]) =>
    fieldsIn(inner, path ? `${path}.${key}` : key),
  );
}

function hasField(values: object | undefined, key: string, value?: string) {
  return fieldsIn(values ?? {}, '').some(
    ([path, found]) =>
      isSame(path, key) &&
      (value === undefined || (found !== null && isSame(found, value))),
  );
}

const value = z.string().optional().describe('Without it, any value will do');
const field = z.object({
  key: z.string().describe('A field, or a path with dots'),
  value,
});

/** The catalog's six rules, by its names and parameters, since it applies them to no resource type but its own. */
export function entityRules(
  resourceType: string,
): PermissionRule<Entity, never, string>[] {
  const rule = <Params extends PermissionRuleParams>(
    name: string,
    description: string,
    paramsSchema: z.ZodType<Params>,
    apply: (entity: Entity, params: Params) => boolean,
  ): PermissionRule<Entity, never, string> => ({
    name,
    description,
    resourceType,
    paramsSchema,
    apply,
    toQuery() {
      throw new Error(`${name} is applied to entities, and makes no query.`);
    },
  });

  return [
    rule(
      'IS_ENTITY_OWNER',
      'Allow entities that one of these users or groups owns',
      z.object({ claims: z.array(z.string()).describe('Entity refs') }),
      ({ relations = [] }, { claims }) =>
        relations.some(
          ({ type, targetRef }) =>
            type === RELATION_OWNED_BY &&
            claims.some(claim => isSame(targetRef, claim)),
        ),
    ),
    rule(
      'IS_ENTITY_KIND',
      'Allow entities of one of these kinds',
      z.object({ kinds: z.array(z.string()) }),
      ({ kind }, { kinds }) => kinds.some(one => isSame(kind, one)),
    ),
    rule(
      'HAS_ANNOTATION',
      'Allow entities with this annotation',
      z.object({ annotation: z.string(), value }),
      ({ metadata }, params) =>
        hasField(metadata.annotations, params.annotation, params.value),
    ),
    rule(
      'HAS_LABEL',
      'Allow entities with this label',
      z.object({ label: z.string(), value }),
      ({ metadata }, params) =>
        hasField(metadata.labels, params.label, params.value),
    ),
    rule(
      'HAS_METADATA',
      'Allow entities with this field in their metadata',
      field,
      ({ metadata }, params) => hasField(metadata, params.key, params.value),
    ),
    rule(
      'HAS_SPEC',
      'Allow entities with this field in their spec',
      field,
      ({ spec }, params) => hasField(spec, params.key, params.value),
    ),
  ];
}
