import * as yaml from 'js-yaml';
import { MalformedText } from './MalformedText';

/** How much aliases may add to a file, in values and characters. */
const maxAliasGrowth = 10_000_000;

// The core schema leaves timestamps as strings. Merge keys are added, as kubectl reads them too.
const schema = yaml.CORE_SCHEMA.extend({
  implicit: [
    new yaml.Type('tag:yaml.org,2002:merge', {
      kind: 'scalar',
      resolve: value => value === '<<',
    }),
  ],
  explicit: [new yaml.Type('tag:yaml.org,2002:binary', { kind: 'scalar' })],
});

export function parseYamlDocuments(text: string): unknown[] {
  try {
    return yaml.loadAll(text, null, {
      schema,
      listener: text.includes('*') ? aliasGuard(text) : undefined,
    });
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    throw new MalformedText(describe(error), error.mark.position);
  }
}

function describe({ reason }: yaml.YAMLException): string {
  // What follows a quote, a tag or a colon comes from the file.
  const problem = reason.replace(/\s*("|!<|: ).*/s, '');
  const hint = problem.startsWith('duplicated mapping key')
    ? ' Joined files need a line of --- between them.'
    : '';
  return `not valid YAML: ${problem}.${hint}`;
}

/** The parser shares an alias's value instead of copying it, but whatever reads the result pays for each use. */
function aliasGuard(text: string): yaml.LoadOptions['listener'] {
  const sizes = new WeakMap<object, number>();
  function sizeOf(value: unknown): number {
    if (typeof value === 'string') return value.length;
    if (typeof value !== 'object' || value === null) return 1;
    let size = sizes.get(value);
    if (size === undefined) {
      size = Object.values(value).reduce<number>(
        (sum, part) => sum + sizeOf(part),
        1,
      );
      sizes.set(value, size);
    }
    return size;
  }
  return (event, { result, kind, position }) => {
    if (event !== 'close' || typeof result !== 'object' || !result) return;
    // An alias has no kind. If its value is not measured yet, the alias stands inside of it.
    if (!kind && !sizes.has(result)) {
      throw new MalformedText(
        'an alias refers to the value that holds it.',
        position,
      );
    }
    if (sizeOf(result) > text.length + maxAliasGrowth) {
      throw new MalformedText('its aliases expand too far.', position);
    }
  };
}
