import type { Config } from '@backstage/config';
import type {
  CooperativeData,
  CooperativeKind,
  PatchOperation,
} from 'reconciliation-health-engine';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';
import { readStatusField, readStatusTests } from './readStatusTests';

const OPS = ['add', 'replace', 'remove', 'test'] as const;

export function readCooperative(config: Config, path: string): CooperativeKind {
  refuseUnknownKeys(config, path, ['markDeleting', 'holdsData', 'data']);
  const markDeleting = readPatch(config, path, 'markDeleting');
  // No default: a wrong guess would lose data.
  const holdsData = config.getBoolean('holdsData');
  const data = config.getOptionalConfig('data');
  if (!data) return { markDeleting, holdsData };
  if (!holdsData)
    throw invalidConfig(`${path}.data`, "cannot go with 'holdsData: false'");
  refuseUnknownKeys(data, `${path}.data`, ['retain', 'record']);
  return {
    markDeleting,
    holdsData,
    data: {
      retain: readPatch(data, `${path}.data`, 'retain'),
      record: readRecord(data.getConfig('record'), `${path}.data.record`),
    },
  };
}

function readRecord(config: Config, path: string): CooperativeData['record'] {
  refuseUnknownKeys(config, path, [
    'group',
    'kind',
    'nameField',
    'holderUidPath',
    'sizeField',
    'unbound',
    'reserve',
    'unreserve',
    'purge',
  ]);
  const group = config.getString('group');
  if (group.includes('/'))
    throw invalidConfig(`${path}.group`, 'expected a group without a version');
  const reserve = readPatch(config, path, 'reserve');
  if (
    !JSON.stringify(reserve.map(({ value }) => value)).includes('{{namespace}}')
  )
    throw invalidConfig(
      `${path}.reserve`,
      'expected {{namespace}} in a value, or any namespace could take the data',
    );
  return {
    group,
    kind: config.getString('kind'),
    nameField: readStatusField(config, path, 'nameField'),
    holderUidPath: readPointer(config, path, 'holderUidPath'),
    sizeField: config.has('sizeField')
      ? readStatusField(config, path, 'sizeField')
      : undefined,
    unbound: readStatusTests(config, path, 'unbound'),
    reserve,
    unreserve: readPatch(config, path, 'unreserve'),
    purge: readPatch(config, path, 'purge'),
  };
}

function readPatch(
  config: Config,
  path: string,
  key: string,
): PatchOperation[] {
  const patch = config
    .getConfigArray(key)
    .map((entry, index) => readOperation(entry, `${path}.${key}[${index}]`));
  if (patch.every(({ op }) => op === 'test'))
    throw invalidConfig(
      `${path}.${key}`,
      'expected at least one add, replace or remove',
    );
  return patch;
}

function readOperation(config: Config, at: string): PatchOperation {
  const op = OPS.find(one => one === config.getString('op'));
  if (!op) throw invalidConfig(`${at}.op`, `expected one of ${OPS.join(', ')}`);
  refuseUnknownKeys(config, at, [
    'op',
    'path',
    ...(op === 'remove' ? [] : ['value']),
  ]);
  const path = readPointer(config, at, 'path');
  if (
    op !== 'test' &&
    /^\/metadata(?!\/(annotations|labels)\/)(\/|$)/.test(path)
  )
    throw invalidConfig(
      `${at}.path`,
      'of the metadata, only a label or an annotation can be patched',
    );
  return op === 'remove'
    ? { op, path }
    : { op, path, value: config.get('value') };
}

function readPointer(config: Config, path: string, key: string): string {
  const pointer = config.getString(key);
  if (!/^(\/([^/~]|~[01])+)+$/.test(pointer))
    throw invalidConfig(
      `${path}.${key}`,
      'expected a JSON Pointer, such as /spec/deleting',
    );
  return pointer;
}
