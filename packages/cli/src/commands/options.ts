import { parseArgs, type ParseArgsConfig } from 'node:util';
import {
  type Action,
  actionDefinitions,
  plannableActions,
  type PlanOptions,
  type PlanTarget,
} from 'reconciliation-health-engine';
import { InputError } from '../input/InputError';

/** The options of every command that reads objects. */
export const sharedOptions = {
  kubeconfig: { type: 'string' },
  context: { type: 'string' },
  'other-cluster': { type: 'string', multiple: true },
  now: { type: 'string' },
  output: { type: 'string', short: 'o' },
  help: { type: 'boolean', short: 'h' },
} as const;

export function parseArguments<Options extends ParseArgsConfig['options']>(
  args: string[],
  options: Options,
): ReturnType<typeof parseArgs<{ options: Options; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    const [firstSentence] = (error as Error).message.split(/\.\s/);
    throw new InputError(`${firstSentence}. See --help.`);
  }
}

export function parseOutput(value = 'text'): 'text' | 'json' {
  if (value === 'text' || value === 'json') return value;
  throw new InputError(`--output must be text or json, not "${value}".`);
}

const isoTime =
  /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d))?$/i;

export function parseNow(value: string | undefined): Date {
  if (value === undefined) return new Date();
  const day = isoTime.exec(value)?.[1];
  const time = new Date(value);
  // Date would turn 30 February into a day in March.
  if (day && time.toJSON() && new Date(day).toJSON().startsWith(day)) {
    return time;
  }
  throw new InputError(
    `--now must be an ISO time with its zone, such as 2026-03-01T12:00:00Z, not "${value}".`,
  );
}

const NAMESPACE = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?$/;

export function parseNamespace(value: string | undefined): string | undefined {
  if (value === undefined || NAMESPACE.test(value)) {
    return value;
  }
  throw new InputError(`--namespace must name one namespace, not "${value}".`);
}

export function parseAction(value: string | undefined): Action {
  const action = plannableActions.find(known => known === value);
  if (action) return action;
  const problem =
    value === undefined
      ? 'Name an action.'
      : `There is no action "${value}" to plan.`;
  throw new InputError(
    `${problem} Choose from ${plannableActions.join(', ')}.`,
  );
}

function requireOption(
  action: Action,
  option: keyof PlanOptions,
  flag: string,
): void {
  const takers = plannableActions.filter(one =>
    actionDefinitions[one].options?.includes(option),
  );
  if (!takers.includes(action))
    throw new InputError(`${flag} goes only with ${takers.join(', ')}.`);
}

function parseTrial(days: string | undefined): number | undefined {
  if (days === undefined) return undefined;
  if (/^[1-9]\d?$/.test(days) && Number(days) <= 90)
    return Number(days) * 86_400;
  throw new InputError(
    `--trial-days must be a whole number from 1 to 90, not "${days}".`,
  );
}

function parseNamespaces(list: string | undefined): string[] | undefined {
  const names = list?.split(',');
  if (!names?.some(name => !NAMESPACE.test(name))) return names;
  throw new InputError(
    `--namespaces must be namespace names with commas between them, not "${list}".`,
  );
}

export function parsePlanOptions(
  action: Action,
  {
    to,
    'skip-teardown': skipTeardown,
    pause,
    'trial-days': days,
    namespaces,
  }: {
    to?: string;
    'skip-teardown'?: boolean;
    pause?: boolean;
    'trial-days'?: string;
    namespaces?: string;
  },
): PlanOptions {
  if (skipTeardown) requireOption(action, 'skipTeardown', '--skip-teardown');
  if (pause) requireOption(action, 'pause', '--pause');
  if (days !== undefined) requireOption(action, 'trialSeconds', '--trial-days');
  if (namespaces !== undefined)
    requireOption(action, 'namespaces', '--namespaces');
  if (to === undefined)
    return {
      skipTeardown,
      pause,
      trialSeconds: parseTrial(days),
      namespaces: parseNamespaces(namespaces),
    };
  requireOption(action, 'namespace', '--to');
  const [, namespace, name] =
    /^([a-z\d](?:[a-z\d-]{0,61}[a-z\d])?)(?:\/([a-z\d](?:[a-z\d.-]{0,251}[a-z\d])?))?$/.exec(
      to,
    ) ?? [];
  if (namespace) return { namespace, name };
  throw new InputError(
    `Give --to as NAMESPACE or NAMESPACE/NAME, in lower case, not "${to}".`,
  );
}

export function parseTarget(value: string | undefined): PlanTarget {
  const [, kind, namespace, name] =
    /^([a-z][a-z\d-]*)\/(?:([a-z\d][a-z\d-]*)\/)?([^/\s]+)$/i.exec(
      value ?? '',
    ) ?? [];
  if (kind) return { kind, namespace, name };
  const given = value === undefined ? '' : `, not "${value}"`;
  throw new InputError(
    `Give --target as Kind/namespace/name, or Kind/name if it has no namespace${given}.`,
  );
}
