import type { Config } from '@backstage/config';
import {
  type GroupKind,
  type KindConvention,
  kindKey,
} from 'reconciliation-health-engine';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';
import { readCooperative } from './readCooperative';
import { readStatusTests } from './readStatusTests';

const STATES = ['healthy', 'failed', 'progressing', 'deleted'] as const;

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

/** The listed kinds, and those that stand for their data. */
export function kindsToWatch(kinds: KindConvention[]): GroupKind[] {
  const records = kinds.flatMap(
    ({ cooperative }) => cooperative?.data?.record ?? [],
  );
  const byKey = new Map<string, GroupKind>(
    records.map(({ group, kind }) => [
      kindKey({ group, kind }),
      { group, kind },
    ]),
  );
  for (const kind of kinds) byKey.delete(kindKey(kind));
  return [...kinds, ...byKey.values()];
}

function readKind(config: Config, path: string): KindConvention {
  refuseUnknownKeys(config, path, [
    'group',
    'kind',
    'passive',
    'cooperative',
    ...STATES,
  ]);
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
    if (convention.passive)
      throw invalidConfig(`${path}.${state}`, "cannot go with 'passive'");
    convention[state] = readStatusTests(config, path, state);
  }
  if (config.has('cooperative')) {
    if (!convention.deleted)
      throw invalidConfig(
        `${path}.cooperative`,
        "needs 'deleted', the status that says that the controller is done",
      );
    convention.cooperative = readCooperative(
      config.getConfig('cooperative'),
      `${path}.cooperative`,
    );
  }
  return convention;
}
