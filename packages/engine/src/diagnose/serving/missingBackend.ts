import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { unwellAmong } from '../../cluster/health/unwellAmong';
import { named, titled } from '../../cluster/kinds/named';
import { Ingress } from '../../cluster/kinds/serving/Ingress';
import { Service } from '../../cluster/kinds/serving/Service';
import { type Backend, routesTo } from '../../cluster/serving/backendsOf';
import { reachOf, workloadsBehind } from '../../cluster/serving/reachOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { refKey } from '../../model/Ref';
import { isDefined } from '../../model/util/collections';
import { hasLasted, latest, MINUTE } from '../../model/util/time';
import { code, listed, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { isNearName, nearestNames } from '../scheduling/nearestNames';
import { isBusyOrAsleep } from './exemptions';
import { belongTogether, mayBelongTogether } from './mayBelongTogether';

/** A Service may be applied just after the route. */
const BACKEND_GRACE = 2 * MINUTE;
const MAX_BACKENDS = 10;

export const missingBackendEntries = {
  'route.backend-missing': {
    title: 'An Ingress or a route points nowhere',
    meaning:
      'For 2 minutes it has named a Service, or a port of one, that does not exist. It is critical if it has no other backend.',
    causes: [
      'The Service has another name, or is in another namespace.',
      'It names the port of the pods, not of the Service.',
    ],
    fix: 'Correct the backend. The finding gives the nearest match.',
  },
} satisfies Entries;

export type RouteTrouble = Omit<
  Problem<keyof typeof missingBackendEntries>,
  'subject' | 'code'
>;

/** The Service that it probably means. */
function intendedBy(
  graph: ClusterGraph,
  { ref, service }: Backend,
): Service | undefined {
  if (service) return service;
  const names = graph
    .listIn(Service, ref.namespace)
    .slice(0, 200)
    .map(({ name }) => name);
  const [nearest] = nearestNames(ref.name, names);
  return nearest && (names.length === 1 || isNearName(ref.name, nearest))
    ? graph.get(Service, ref.namespace, nearest)
    : undefined;
}

function isMeantFor(
  graph: ClusterGraph,
  route: ClusterObject,
  { ref, service }: Backend,
  intended: Service,
): boolean {
  return (
    intended.namespace === route.namespace &&
    (service !== undefined ||
      belongTogether(graph, route, intended) ||
      (isNearName(ref.name, intended.name) &&
        mayBelongTogether(graph, route, intended) &&
        routesTo(graph, intended).length === 0))
  );
}

function describeFault(
  { ref, port = '', fault }: Backend,
  intended: Service | undefined,
): string {
  if (fault === 'no-service')
    return sentences(
      `${named(ref)}, which does not exist.`,
      intended && `The nearest is ${code(intended.name)}.`,
    );
  const ports = (intended?.spec.ports ?? []).map(
    ({ name, port: number = '' }) => code(name ? `${name}:${number}` : number),
  );
  return `the port ${code(port)} of ${named(
    ref,
  )}, which has no such port. It has ${listed(ports)}.`;
}

function troubleWith(
  backend: Backend,
  route: ClusterObject,
  backends: Backend[],
  context: RuleContext,
): RouteTrouble {
  const { graph, now } = context;
  const broken = backends.filter(({ fault }) => fault);
  const intended = intendedBy(graph, backend);
  const isWhole = broken.length === backends.length;
  const others = backends.some(
    ({ fault, service }) =>
      !fault && service && reachOf(graph, service).state === 'ready',
  )
    ? 'It has another backend, which still serves.'
    : undefined;
  // A controller may give it no address and no good status, which its manager waits for.
  const holdsUpManager =
    !Ingress.is(route) || !route.status.loadBalancer?.assigned;
  const managers =
    holdsUpManager || backend.service
      ? []
      : unwellAmong(graph.sourcesOf(route, 'manages'), context);
  const isSettled =
    !managers.some(manager => isBusyOrAsleep(manager, context)) &&
    hasLasted(
      latest([
        route.creationTimestamp,
        Ingress.is(route) ? route.spec.editedAt : undefined,
      ]),
      BACKEND_GRACE,
      now,
    );
  return {
    severity: isWhole ? 'critical' : 'warning',
    impact: isWhole ? 'Nothing serves: it has no other backend.' : others,
    role: isSettled ? 'symptom' : 'echo',
    stops: holdsUpManager ? 'running' : 'serving',
    waitsOn: managers,
    chain: [backend.service].filter(isDefined),
    // One renamed Service breaks every route to it.
    cause: `${refKey(backend.ref)}${backend.service ? `:${backend.port}` : ''}`,
    title: `${titled(backend.ref)} ${
      backend.service
        ? `has no port ${code(backend.port ?? '')}`
        : 'does not exist'
    }, and routes lead to it.`,
    showsOn:
      intended && isMeantFor(graph, route, backend, intended)
        ? [intended, ...workloadsBehind(graph, intended)]
        : [],
    summary: `${titled(route)} sends requests to ${describeFault(
      backend,
      intended,
    )}`,
    evidence: broken
      .slice(0, MAX_BACKENDS)
      .flatMap(({ ref, port, fault }) =>
        fact(
          `Backend ${ref.name}:${port}`,
          fault === 'no-service'
            ? 'The Service does not exist.'
            : 'The Service has no such port.',
        ),
      ),
    advice:
      backend.fault === 'no-service'
        ? 'Correct the name of the backend, or create that Service. An Ingress reaches only Services of its own namespace.'
        : 'Name a `port` of the Service, not the port of its pods.',
  };
}

/** The first broken backend, and on a shared route one for each other component whose Service it misses. */
export function missingBackends(
  route: ClusterObject,
  backends: Backend[],
  context: RuleContext,
): RouteTrouble[] {
  const told: Backend[] = [];
  for (const backend of backends.filter(({ fault }) => fault)) {
    const { service } = backend;
    const isAnothers =
      service &&
      !belongTogether(context.graph, route, service) &&
      !told.some(
        one =>
          one.service &&
          (one.service === service ||
            belongTogether(context.graph, one.service, service)),
      );
    if (told.length === 0 || isAnothers) told.push(backend);
    if (told.length === MAX_BACKENDS) break;
  }
  return told.map(one => troubleWith(one, route, backends, context));
}
