import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { dump, load } from 'js-yaml';
import { wireSchemas } from './openapi/wireSchemas';
import { inRepository } from './util/inRepository';
import { packageBinary } from './util/packageBinary';
import { runCommand } from './util/runCommand';

const SPEC = inRepository('plugins/reconciliation-health-backend/openapi.yaml');
const MARKER =
  '    # ./yarnw openapi writes the rest from the types of the common package.\n';

runCommand(async () => {
  const { check } = parseArgs({
    options: { check: { type: 'boolean', default: false } },
  }).values;
  const current = readFileSync(SPEC, 'utf8');
  if (!current.includes(MARKER))
    throw new Error(`${SPEC} lacks the line "${MARKER.trim()}"`);

  const [written] = current.split(MARKER);
  const generated = dump(schemasMissingFrom(written), {
    lineWidth: -1,
    noRefs: true,
  }).replace(/^(?=.)/gm, '    ');
  const next = formatted(written + MARKER + generated);
  if (next === current) return 0;
  if (check)
    throw new Error('openapi.yaml is out of date. Run ./yarnw openapi.');
  writeFileSync(SPEC, next);
  return 0;
});

/** Each schema that the text refers to and does not define is the exported type of that name. */
function schemasMissingFrom(text: string) {
  const { components } = load(text) as { components: { schemas: object } };
  const named = [...text.matchAll(/#\/components\/schemas\/(\w+)/g)];
  const missing = named
    .map(([, name]) => name)
    .filter(name => !(name in components.schemas));
  return wireSchemas([...new Set(missing)]);
}

function formatted(input: string): string {
  const [node, ...args] = packageBinary('prettier', '--stdin-filepath', SPEC);
  return execFileSync(node, args, { input, encoding: 'utf8' });
}
