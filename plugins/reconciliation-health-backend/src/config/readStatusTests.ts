import type { Config } from '@backstage/config';
import type { StatusTest } from 'reconciliation-health-engine';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';

const CONDITION_STATUSES = ['True', 'False', 'Unknown'];

export function readStatusTests(
  config: Config,
  path: string,
  key: string,
): StatusTest[] {
  const tests = config.getConfigArray(key);
  if (tests.length === 0)
    throw invalidConfig(`${path}.${key}`, 'expected at least one test');
  return tests.map((test, index) => readTest(test, `${path}.${key}[${index}]`));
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
  return {
    field: readStatusField(config, path, 'field'),
    values: readValues(config, path, 'values'),
  };
}

export function readStatusField(
  config: Config,
  path: string,
  key: string,
): string {
  const field = config.getString(key);
  if (!/^[^.[\]\s]+(\.[^.[\]\s]+){0,2}$/.test(field)) {
    throw invalidConfig(
      `${path}.${key}`,
      'expected a dotted path of up to three keys below status, such as phase',
    );
  }
  return field;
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
