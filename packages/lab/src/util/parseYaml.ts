import { CORE_SCHEMA, load, loadAll } from 'js-yaml';

// The default schema would turn timestamps into dates.
const options = { schema: CORE_SCHEMA };

export function parseYaml(text: string): unknown {
  return load(text, options);
}

export function parseYamlDocuments(text: string): unknown[] {
  return loadAll(text, null, options);
}
