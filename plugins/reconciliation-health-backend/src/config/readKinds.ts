import type { Config } from '@backstage/config';
import {
  type KindConvention,
  kindKey,
  type StatusTest,
} from 'reconciliation-health-engine';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';

const STATES = ['healthy', 'failed', 'progressing', 'deleted'] as const;
const CONDITION_STATUSES = ['True', 'False', 'Unknown'];

export function readKinds(config: Config, root: string): KindConvention[] {
  const seen = new Set<string>();
  return (config.getOptionalConfigArray('kinds') ?? []).map((entry, index) => {
    const path = `${root}.kinds[${index}]`;
    const kind = readKind(entry, path);
    if (seen.has(kindKey(kind))) {
      throw invalidConfig(`${path}.kind`, `'${kind.kind}' is listed twice`);
    }
    seen.add(kindKey(kind));
    return kind;
  });
}

/** False for an entry that only asks for a kind to be watched. */
export function statesConvention(kind: KindConvention): boolean {
  return kind.passive !== undefined || STATES.some(state => kind[state]);
}

function readKind(config: Config, path: string): KindConvention {
  refuseUnknownKeys(config, path, ['group', 'kind', 'passive', ...STATES]);
  // The config reader refuses an empty string, which is the core group's name.
  const group = config.getOptional('group') ? config.getString('group') : '';
  const kind = config.getString('kind');
  if (group.includes('/')) {
    throw invalidConfig(`${path}.group`, 'expected a group without a version');
  }
  if (group === '' && kind === 'Secret') {
    throw invalidConfig(`${path}.kind`, 'Secrets are never watched');
  }

  const convention: KindConvention = { group, kind };
  if (config.has('passive')) convention.passive = config.getBoolean('passive');
  for (const state of STATES.filter(key => config.has(key))) {
    const tests = config.getConfigArray(state);
    if (convention.passive)
      throw invalidConfig(`${path}.${state}`, "cannot go with 'passive'");
    if (tests.length === 0)
      throw invalidConfig(`${path}.${state}`, 'expected at least one test');
    convention[state] = tests.map((test, index) =>
      readTest(test, `${path}.${state}[${index}]`),
    );
  }
  return convention;
}

function readTest(config: Config, path: string): StatusTest {
  if (config.has('condition')) {
    refuseUnknownKeys(config, path, ['condition', 'status', 'reasons']);
    return {
      condition: config.getString('condition'),
      status: config.has('status') ? readStatus(config, path) : undefined,
      reasons: config.has('reasons')
        ? readValues(config, path, 'reasons')
        : undefined,
    };
  }
  if (!config.has('field'))
    throw invalidConfig(path, "expected 'condition' or 'field'");
  refuseUnknownKeys(config, path, ['field', 'values']);
  const field = config.getString('field');
  if (!/^[^.[\]\s]+(\.[^.[\]\s]+){0,2}$/.test(field)) {
    throw invalidConfig(
      `${path}.field`,
      'expected a dotted path of up to three keys below status, such as phase',
    );
  }
  return { field, values: readValues(config, path, 'values') };
}

/** YAML reads a bare `True` as a boolean. */
function readStatus(config: Config, path: string): string {
  const given = String(config.get('status')).toLowerCase();
  const status = CONDITION_STATUSES.find(one => one.toLowerCase() === given);
  if (!status)
    throw invalidConfig(
      `${path}.status`,
      `expected one of ${CONDITION_STATUSES.join(', ')}`,
    );
  return status;
}

function readValues(config: Config, path: string, key: string): string[] {
  const values = config.getOptional(key);
  if (
    !Array.isArray(values) ||
    values.length === 0 ||
    values.some(value => typeof value === 'object')
  ) {
    throw invalidConfig(
      `${path}.${key}`,
      'expected a list of at least one plain value',
    );
  }
  return values.map(String);
}
