import type { Config } from '@backstage/config';
import { Action, plannableActions } from 'reconciliation-health-engine';
import { parseTime, TIME_FORMAT } from '../util/parseTime';
import { ChangeRules, Freeze } from './Environment';
import { invalidConfig, refuseUnknownKeys } from './invalidConfig';
import { readGroupRefs } from './readGroupRefs';

function readActions(
  config: Config,
  path: string,
  key: string,
): Action[] | undefined {
  return config.getOptionalStringArray(key)?.map((name, index) => {
    const action = plannableActions.find(one => one === name);
    if (action) return action;
    throw invalidConfig(
      `${path}.${key}[${index}]`,
      `unknown action '${name}', expected one of ${plannableActions.join(
        ', ',
      )}`,
    );
  });
}

function readTime(config: Config, path: string, key: string): number {
  const time = parseTime(config.getString(key));
  if (time === undefined)
    throw invalidConfig(`${path}.${key}`, `expected ${TIME_FORMAT}`);
  return time;
}

function readFreeze(config: Config, path: string): Freeze {
  refuseUnknownKeys(config, path, ['from', 'until', 'why', 'except']);
  const from = readTime(config, path, 'from');
  const until = readTime(config, path, 'until');
  if (until <= from)
    throw invalidConfig(`${path}.until`, "must be after 'from'");
  return {
    from,
    until,
    why: config.getOptionalString('why') ?? '',
    except: readActions(config, path, 'except') ?? [],
  };
}

export function readChangeRules(config: Config, path: string): ChangeRules {
  refuseUnknownKeys(config, path, [
    'allow',
    'needApproval',
    'approvers',
    'needReason',
    'freezes',
  ]);
  const approvers = readGroupRefs(config, path, 'approvers');
  if (approvers?.length === 0)
    throw invalidConfig(
      `${path}.approvers`,
      'expected at least one. Leave it out for any other user who could act',
    );
  return {
    allow: readActions(config, path, 'allow'),
    needApproval: readActions(config, path, 'needApproval') ?? [],
    approvers,
    needReason: config.getOptionalBoolean('needReason') ?? false,
    freezes: (config.getOptionalConfigArray('freezes') ?? []).map(
      (entry, index) => readFreeze(entry, `${path}.freezes[${index}]`),
    ),
  };
}
