import { uniqueBy } from '../../model/util/collections';
import { oncePerPair } from '../../model/util/oncePer';
import type { ClusterGraph } from '../graph/ClusterGraph';
import { workloadsOfPods } from '../graph/workloadLinks';
import type { Service, ServicePort } from '../kinds/serving/Service';
import type { Container } from '../kinds/workloads/container';
import { backendsOf, isExposed, routesTo } from './backendsOf';
import {
  type ContainerPort,
  isNamed,
  leadsTo,
  oneOfEach,
  probedPortsOf,
  runningContainersOf,
  SIDE_PORT,
  targetOf,
} from './ports';
import { reachOf, servicesBefore } from './reachOf';

/** A container that declares no port may be the one that listens, unless it is one of these. */
const HELPER =
  /fluent|filebeat|promtail|vector|log|otel|agent|istio|linkerd|sql-?proxy|reloader|exporter|sync/;
const MAX_SERVICES = 50;

export interface DeadPorts {
  ports: ServicePort[];
  /** No port of the Service is left. */
  isEveryPort: boolean;
  /** A name that no pod has gets no endpoint. A number may work without being declared, unless a probe shows where the program listens. */
  isCertain: boolean;
  /** Only ports such as that for metrics are dead, and no route leads to them. */
  isMinor: boolean;
  declared: ContainerPort[];
}

function mayListenOn(container: Container, port: ServicePort): boolean {
  const { env, command, args } = container;
  return (
    probedPortsOf(container).includes(targetOf(port)) ||
    [env, command, args].some(part =>
      part?.ports?.includes(Number(targetOf(port))),
    )
  );
}

function findDeadPorts(
  graph: ClusterGraph,
  service: Service,
): DeadPorts | undefined {
  const reach = reachOf(graph, service);
  const { ports = [], clusterIP } = service.spec;
  // Clients of a headless Service choose the port themselves.
  if (
    reach.state !== 'ready' ||
    (clusterIP === 'None' && !isExposed(graph, service))
  )
    return undefined;
  const pods = oneOfEach(reach.pods);
  const running = pods.flatMap(({ spec }) => runningContainersOf(spec));
  const declared = uniqueBy(
    running.flatMap(container => container.ports ?? []),
    port => JSON.stringify(port),
  );
  const unmatched = ports.filter(
    port => !declared.some(one => leadsTo(port, one)),
  );
  if (unmatched.length === 0) return undefined;
  const routed = new Set(
    routesTo(graph, service).flatMap(route =>
      backendsOf(graph, route).map(({ servicePort }) => servicePort),
    ),
  );
  const result = (dead: ServicePort[], isCertain: boolean) =>
    dead.length > 0
      ? {
          ports: dead,
          isEveryPort: dead.length === ports.length,
          isCertain,
          isMinor:
            dead.length < ports.length &&
            dead.every(
              port =>
                SIDE_PORT.test(`${port.name} ${targetOf(port)}`) &&
                !routed.has(port),
            ),
          declared,
        }
      : undefined;
  if (unmatched.some(isNamed)) return result(unmatched.filter(isNamed), true);

  // A wrong number has two sides: a port that nothing declares, and a declared one that no Service leads to.
  const inUse = workloadsOfPods(graph, pods)
    .flatMap(workload => servicesBefore(graph, workload).slice(0, MAX_SERVICES))
    .filter(other => other === service || other.spec.clusterIP !== 'None')
    .flatMap(({ spec }) => spec.ports ?? []);
  const spare = declared.filter(
    one =>
      !SIDE_PORT.test(one.name ?? '') &&
      !inUse.some(port => leadsTo(port, one)),
  );
  const isSilent = running.some(
    container => !container.ports?.length && !HELPER.test(container.name ?? ''),
  );
  if (spare.length === 0 || isSilent) return undefined;
  const probed = running.flatMap(probedPortsOf);
  return result(
    unmatched.filter(
      port =>
        (unmatched.length === ports.length || routed.has(port)) &&
        !running.some(container => mayListenOn(container, port)),
    ),
    spare.some(
      ({ name = '', containerPort }) =>
        probed.includes(name) || probed.includes(String(containerPort)),
    ),
  );
}

/** The ports of a Service that lead to no port of its ready pods. */
export const deadPortsOf = oncePerPair(findDeadPorts);
