import { CORE_SCHEMA, load, Type } from 'js-yaml';

const MAX_ALIASES = 1000;
/** How many times its own length a document's aliases may make it. */
const MAX_GROWTH = 10;
const HEADER_BLOCK =
  /^(?:apiVersion|kind|metadata|items):.*(?:\n(?:[ \t#-].*)?$)*/gm;

// As for Helm, a timestamp stays text and merge keys apply.
const schema = CORE_SCHEMA.extend({
  implicit: [
    new Type('tag:yaml.org,2002:merge', {
      kind: 'scalar',
      resolve: value => value === '<<',
    }),
  ],
  explicit: [new Type('tag:yaml.org,2002:binary', { kind: 'scalar' })],
});

/** One document of a stored manifest. Helm's parser lets some sloppy YAML pass that ours does not, and only the header matters. */
export function parseHelmDocument(text: string): unknown {
  try {
    return parse(text);
  } catch (error) {
    const header = text.match(HEADER_BLOCK);
    if (!header) throw error;
    return parse(header.join('\n'));
  }
}

function parse(text: string): unknown {
  let aliases = 0;
  const document = load(text, {
    schema,
    // Helm accepts a repeated key.
    json: true,
    listener(event, { kind, result }) {
      const isAlias = event === 'close' && !kind && result;
      if (isAlias && ++aliases > MAX_ALIASES)
        throw new Error('It has too many aliases.');
    },
  });
  if (aliases > 0 && isLargerThan(text.length * MAX_GROWTH, document))
    throw new Error('Its aliases expand too far.');
  return document ?? null;
}

/** Counts each use of an alias, as whatever reads the document pays for each. */
function isLargerThan(limit: number, document: unknown): boolean {
  const values = [document];
  let characters = 0;
  for (const value of values) {
    if (typeof value === 'string') characters += value.length;
    else for (const part of Object.values(value ?? {})) values.push(part);
    if (values.length + characters > limit) return true;
  }
  return false;
}
