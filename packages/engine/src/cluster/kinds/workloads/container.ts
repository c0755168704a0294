import { digestOfName } from '../../../model/Reference';
import { unique } from '../../../model/util/collections';
import { shared } from '../../../model/util/shared';
import { SECOND } from '../../../model/util/time';
import { alike } from '../../fields/alike';
import {
  arrayOf,
  boolean,
  derived,
  number,
  object,
  type Read,
  scalar,
  string,
  stringMap,
  strings,
} from '../../fields/readers';
import { qualifiedAddressesIn, serviceAddresses } from './serviceAddresses';

const MAX_VARIABLES_LENGTH = 4000;
const PORT_SETTING =
  /(?:^|(?:^|_)(?:HTTPS?|SERVER|APP|WEB|GRPC|METRICS)_)(?:PORTS?|ADDR|ADDRESS)$|LISTEN|BIND|^ASPNETCORE_URLS$/i;
const PORT_NUMBER = /(?:^|[:=\s])(\d{2,5})(?![\w.])/g;

export const keyReference = object({
  name: string,
  key: string,
  optional: boolean,
});

/** Numbers that may tell a program where to listen. No finding shows them. */
function portsIn(texts: string[]): number[] | undefined {
  const ports = [...texts.join(' ').matchAll(PORT_NUMBER)];
  return ports.length > 0
    ? unique(ports.map(([, port]) => Number(port)))
    : undefined;
}

const environment = derived(
  arrayOf(
    object({
      name: string,
      value: scalar,
      valueFrom: object({
        secretKeyRef: keyReference,
        configMapKeyRef: keyReference,
      }),
    }),
  ),
  variables => {
    if (variables.length === 0) return undefined;
    const addresses = serviceAddresses(variables);
    const references = variables.flatMap(({ valueFrom }) =>
      valueFrom?.secretKeyRef || valueFrom?.configMapKeyRef ? [valueFrom] : [],
    );
    const ports = portsIn(
      variables.flatMap(({ name = '', value }) =>
        value && PORT_SETTING.test(name) ? [value] : [],
      ),
    );
    const digests = variables.map(
      ({ name, value, valueFrom }) =>
        `${name}=${digestOfName(value ?? JSON.stringify(valueFrom) ?? '')}`,
    );
    return {
      ...(addresses.length > 0 && { addresses }),
      ...(references.length > 0 && { references }),
      ...(ports && { ports }),
      // A digest tells whether a value has changed. They make one text, which all pods of a workload share.
      digests: shared(digests.join('\n'), MAX_VARIABLES_LENGTH),
    };
  },
);

const commandLine = derived(arrayOf(scalar), words => ({
  digest: digestOfName(words.join('\n')),
  ports: portsIn(words),
  addresses: qualifiedAddressesIn('command line', words),
}));

const probedPort = object({ port: scalar, path: string });

const probe = derived(
  object({
    initialDelaySeconds: number,
    periodSeconds: number,
    timeoutSeconds: number,
    failureThreshold: number,
    httpGet: probedPort,
    tcpSocket: probedPort,
    grpc: probedPort,
    exec: object({ command: commandLine }),
  }),
  ({ httpGet, tcpSocket, grpc, exec, ...timing }) => ({
    ...timing,
    port: (httpGet ?? tcpSocket ?? grpc)?.port,
    path: httpGet?.path ? digestOfName(httpGet.path) : undefined,
    command: exec?.command?.digest,
  }),
);

/** As `setting=value` lines in one text, which all pods of a workload share. */
export const securityContext = derived(
  object({
    runAsUser: scalar,
    runAsGroup: scalar,
    runAsNonRoot: scalar,
    fsGroup: scalar,
    readOnlyRootFilesystem: scalar,
    privileged: scalar,
    allowPrivilegeEscalation: scalar,
    capabilities: derived(
      object({ add: strings, drop: strings }),
      ({ add = [], drop = [] }) =>
        [...add.map(name => `+${name}`), ...drop.map(name => `-${name}`)].join(
          ' ',
        ),
    ),
  }),
  settings =>
    string(
      Object.entries(settings)
        .map(pair => pair.join('='))
        .join('\n'),
    ),
);

export const containers = arrayOf(
  object({
    name: string,
    image: string,
    command: commandLine,
    args: commandLine,
    restartPolicy: string,
    ports: alike(
      arrayOf(
        object({ name: string, containerPort: number, protocol: string }),
      ),
    ),
    securityContext,
    livenessProbe: alike(probe),
    readinessProbe: alike(probe),
    startupProbe: alike(probe),
    env: environment,
    envFrom: arrayOf(
      object({ secretRef: keyReference, configMapRef: keyReference }),
    ),
    resources: alike(object({ requests: stringMap, limits: stringMap })),
  }),
);

export type Container = Read<typeof containers>[number];
export type Probe = Read<typeof probe>;

/** Reads the lines of `env.digests` or of a security context. */
export function settingsIn(lines: string | undefined): Map<string, string> {
  return new Map(
    (lines?.split('\n') ?? []).map(line => {
      const [name, value] = line.split('=');
      return [name, value];
    }),
  );
}

/** From a container's start until the probe gives up, if it fails from the first. */
export function patienceOf({
  initialDelaySeconds = 0,
  periodSeconds = 10,
  failureThreshold = 3,
}: Partial<Probe> = {}): number {
  return (initialDelaySeconds + periodSeconds * failureThreshold) * SECOND;
}
