import type { JSONSchema7 } from 'json-schema';
import { createGenerator } from 'ts-json-schema-generator';
import { inRepository } from '../util/inRepository';
import { limits } from './limits';

// TypeScript has neither integers nor times, so a field's name decides.
const FRACTIONS = ['ratio'];
const TIME = /^(at|until|\w+At)$/;

/** The schemas of these exports of the common package, and of all that they refer to, by name. */
export function wireSchemas(names: string[]): Record<string, JSONSchema7> {
  const generator = createGenerator({
    path: inRepository('plugins/reconciliation-health-common/src/index.ts'),
    tsconfig: inRepository('tsconfig.json'),
    skipTypeCheck: true,
    // An answer may gain fields.
    additionalProperties: true,
  });
  const { definitions = {} } = generator.createSchema(names);
  const schemas: Record<string, JSONSchema7> = JSON.parse(
    JSON.stringify(definitions),
    toOpenApi,
  );
  for (const [name, limit] of Object.entries(limits))
    mergeInto(schemas[name], limit, name);
  return Object.fromEntries(
    Object.keys(schemas)
      .sort()
      .map(name => [name, schemas[name]]),
  );
}

function toOpenApi(key: string, value: unknown): unknown {
  if (key === '$ref')
    return String(value).replace('#/definitions/', '#/components/schemas/');
  const types = [(value as JSONSchema7 | null)?.type].flat();
  if (types.includes('number') && !FRACTIONS.includes(key))
    return { ...(value as object), type: 'integer' };
  if (types.includes('string') && TIME.test(key))
    return { ...(value as object), format: 'date-time' };
  return value;
}

function mergeInto(schema: unknown, part: object, path: string): void {
  if (!schema) throw new Error(`There is no ${path} to put limits on.`);
  const target = schema as Record<string, unknown>;
  for (const [key, limit] of Object.entries(part)) {
    if (typeof limit === 'object')
      mergeInto(target[key], limit, `${path}.${key}`);
    else target[key] = limit;
  }
}
