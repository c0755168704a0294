import { isRecord } from '../../fields/readers';

type Raw = Record<string, unknown>;

const PLACEHOLDER = /{{\s*\.?([\w-]+)\s*}}/g;
/** These ask a service outside the cluster, which may ration its answers. */
const CALLS_OUT = /"(?:scmProvider|pullRequest|plugin)":/;
/** An exemption from being overwritten that covers all annotations, or ours. */
const KEEPS_OURS = /metadata(?:[./]annotations)?"|reconciliation-health/;

function field(value: unknown, key: string): unknown {
  return isRecord(value) ? value[key] : undefined;
}

function nameIn(template: unknown): unknown {
  return field(field(template, 'metadata'), 'name');
}

/** Nothing for a generator that is more than a plain list. */
function elementsOf(generator: unknown): unknown[] | undefined {
  const list = field(generator, 'list');
  if (!isRecord(generator) || !isRecord(list)) return undefined;
  const { elements, elementsYaml, template } = list;
  return Object.keys(generator).length === 1 &&
    !elementsYaml &&
    !nameIn(template) &&
    Array.isArray(elements)
    ? elements
    : undefined;
}

function render(name: string, element: unknown): string {
  return name.replace(PLACEHOLDER, (placeholder, key) => {
    const value = field(element, key);
    return typeof value === 'string' ? value : placeholder;
  });
}

function namesOf({ generators, template, templatePatch }: Raw) {
  const name = nameIn(template);
  if (!Array.isArray(generators) || typeof name !== 'string' || templatePatch)
    return undefined;
  const lists = generators.map(elementsOf);
  const names = lists.flatMap(list => list ?? []).map(one => render(name, one));
  return lists.includes(undefined) || names.some(one => one.includes('{{'))
    ? undefined
    : names;
}

/** What a raw ApplicationSet's spec tells of its generators. They can hold Helm values, so they are not kept. */
export function generatedBy(spec: Raw): {
  names?: string[];
  callsOut: boolean;
  keepsAnnotations: boolean;
} {
  return {
    names: namesOf(spec),
    callsOut: CALLS_OUT.test(JSON.stringify(spec.generators ?? [])),
    keepsAnnotations: KEEPS_OURS.test(
      JSON.stringify([spec.preservedFields, spec.ignoreApplicationDifferences]),
    ),
  };
}
