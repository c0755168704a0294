import {
  type Container,
  type Probe,
  settingsIn,
} from '../../cluster/kinds/workloads/container';
import type { PodSpec } from '../../cluster/kinds/workloads/podSpec';
import { isDefined, unique } from '../../model/util/collections';
import { code, formatLabels, listed } from '../../model/util/wording';

const PROBES = ['startupProbe', 'livenessProbe', 'readinessProbe'] as const;

export function change(
  what: string,
  before?: string,
  after?: string,
): string[] {
  if (before === after) return [];
  if (before === undefined) return [`sets ${what} to ${code(after ?? '')}`];
  if (after === undefined) return [`drops ${what}`];
  return [`changes ${what} from ${code(before)} to ${code(after)}`];
}

export function ofNames(
  noun: string,
  before: Map<string, unknown>,
  after: Map<string, unknown>,
): string[] {
  const groups = {
    adds: [...after.keys()].filter(name => !before.has(name)),
    changes: [...after.keys()].filter(
      name => before.has(name) && before.get(name) !== after.get(name),
    ),
    drops: [...before.keys()].filter(name => !after.has(name)),
  };
  return Object.entries(groups).flatMap(([verb, names]) =>
    names.length > 0
      ? `${verb} the ${noun}${names.length > 1 ? 's' : ''} ${listed(
          names.map(code),
        )}`
      : [],
  );
}

function ofProbe(name: string, before?: Probe, after?: Probe): string[] {
  if (!before || !after)
    return before === after
      ? []
      : [`${after ? 'adds a' : 'drops the'} ${code(name)}`];
  const settings = [
    'port',
    'initialDelaySeconds',
    'periodSeconds',
    'timeoutSeconds',
    'failureThreshold',
  ] as const;
  return [
    ...settings.flatMap(key =>
      change(
        code(`${name}.${key}`),
        before[key]?.toString(),
        after[key]?.toString(),
      ),
    ),
    // Either may hold a credential.
    ...(['path', 'command'] as const).flatMap(key =>
      before[key] === after[key]
        ? []
        : `changes the ${key} of the ${code(name)}`,
    ),
  ];
}

function ofResources(
  side: 'limits' | 'requests',
  { resources: before }: Container,
  { resources: after }: Container,
): string[] {
  return Object.keys({ ...before?.[side], ...after?.[side] }).flatMap(
    resource =>
      change(
        `the ${resource} ${side.slice(0, -1)}`,
        before?.[side]?.[resource],
        after?.[side]?.[resource],
      ),
  );
}

function ofSecurity(
  before: Container | PodSpec,
  after: Container | PodSpec,
): string[] {
  const [old, current] = [before, after].map(({ securityContext }) =>
    settingsIn(securityContext),
  );
  return unique([...old.keys(), ...current.keys()]).flatMap(key =>
    change(code(`securityContext.${key}`), old.get(key), current.get(key)),
  );
}

const asNames = (names: (string | undefined)[]) =>
  new Map(names.filter(isDefined).map(name => [name, true]));

function ofContainer(before: Container, after: Container): string[] {
  const sources = ({ envFrom = [] }: Container) =>
    asNames(
      envFrom.map(
        ({ secretRef, configMapRef }) => (secretRef ?? configMapRef)?.name,
      ),
    );
  const ports = ({ ports: all = [] }: Container) =>
    asNames(all.map(({ containerPort }) => containerPort?.toString()));
  return [
    ...change('the image', before.image, after.image),
    ...ofNames(
      'variable',
      settingsIn(before.env?.digests),
      settingsIn(after.env?.digests),
    ),
    ...ofResources('limits', before, after),
    ...PROBES.flatMap(name => ofProbe(name, before[name], after[name])),
    ...(before.command?.digest === after.command?.digest
      ? []
      : ['changes the command']),
    ...(before.args?.digest === after.args?.digest
      ? []
      : ['changes the arguments']),
    ...ofSecurity(before, after),
    ...ofResources('requests', before, after),
    ...ofNames('`envFrom` source', sources(before), sources(after)),
    ...ofNames('port', ports(before), ports(after)),
  ];
}

/** What a pod template does otherwise than an earlier one, as clauses. Variables show by name, never by value. */
export function differencesBetween(before: PodSpec, after: PodSpec): string[] {
  const containersIn = ({ initContainers = [], containers = [] }: PodSpec) =>
    new Map(
      [...initContainers, ...containers].map(one => [one.name ?? '', one]),
    );
  const volumesIn = ({ volumes = [] }: PodSpec) =>
    new Map(volumes.map(volume => [volume.name ?? '', JSON.stringify(volume)]));
  const selectorIn = ({ nodeSelector }: PodSpec) =>
    nodeSelector && formatLabels(nodeSelector);
  const [old, current] = [containersIn(before), containersIn(after)];
  return [
    ...[...current].flatMap(([name, container]) => {
      const earlier = old.get(name);
      const place = current.size > 1 ? ` in ${code(name)}` : '';
      return earlier
        ? ofContainer(earlier, container).map(text => text + place)
        : [];
    }),
    ...ofNames(
      'container',
      asNames([...old.keys()]),
      asNames([...current.keys()]),
    ),
    ...ofSecurity(before, after),
    ...ofNames('volume', volumesIn(before), volumesIn(after)),
    ...change(
      'the service account',
      before.serviceAccountName,
      after.serviceAccountName,
    ),
    ...change('the node selector', selectorIn(before), selectorIn(after)),
  ];
}

/** Whether a clause tells of something that was not there before. */
export function isAddition(clause: string): boolean {
  return clause.startsWith('adds ');
}
