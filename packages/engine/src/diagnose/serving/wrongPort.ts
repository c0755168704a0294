import type { RuleContext } from '../../cluster/graph/RuleContext';
import {
  workloadPathTo,
  workloadsOfPods,
} from '../../cluster/graph/workloadLinks';
import { named, titled } from '../../cluster/kinds/named';
import type { Service } from '../../cluster/kinds/serving/Service';
import { isReadyPod, type Pod } from '../../cluster/kinds/workloads/Pod';
import { backendsOf, routesTo } from '../../cluster/serving/backendsOf';
import { deadPortsOf } from '../../cluster/serving/deadPortsOf';
import { targetOf } from '../../cluster/serving/ports';
import {
  livePodsSelectedBy,
  workloadsBehind,
} from '../../cluster/serving/reachOf';
import { strayPodOf } from '../../cluster/serving/strayPodOf';
import { unique } from '../../model/util/collections';
import { hasLasted, latest } from '../../model/util/time';
import { code, formatLabels, listed } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { ABSENCE_GRACE, APPLY_GRACE, changedAt } from './graces';

export const wrongPortEntries = {
  'service.wrong-port': {
    title: 'A Service leads to a port that no pod has',
    meaning:
      'The Service’s `targetPort` is a name that no ready pod declares. A port number is reported only if the pods declare a different port that no Service uses, and no probe, variable or argument mentions this number. For an extra port, such as one for metrics, this is only information.',
    causes: [
      'The port was renamed or moved in the pod template.',
      '`targetPort` is not set, and so equals `port`.',
    ],
    fix: 'Set `targetPort` to a port of the pods. If they do listen on that number, declare it in their `ports`.',
  },
  'service.stray-pods': {
    title: 'A Service also selects pods that do not serve it',
    meaning:
      'For 5 minutes its selector has matched ready pods of two workloads, and only one of them declares or probes its port.',
    causes: [
      'A worker or an exporter has all the labels that the selector asks for.',
    ],
    fix: 'Add a label to the selector that only the serving pods have, or use the name of their port as `targetPort`.',
  },
} satisfies Entries;

type Trouble = Omit<Problem<keyof typeof wrongPortEntries>, 'subject'>;

export function wrongPort(
  service: Service,
  pods: Pod[],
  { graph, now }: RuleContext,
): Trouble | undefined {
  const dead = deadPortsOf(graph, service);
  if (!dead) return undefined;
  const workloads = workloadsOfPods(graph, pods);
  // During a rollout the new pods may bring the port.
  const live = livePodsSelectedBy(graph, service);
  const coming =
    live.length > pods.length ? live.filter(pod => !isReadyPod(pod)) : [];
  const since = latest([
    changedAt(graph, service),
    ...coming.map(({ creationTimestamp }) => creationTimestamp),
  ]);
  const isRouted = routesTo(graph, service).some(route =>
    backendsOf(graph, route).every(
      ({ servicePort }) => servicePort && dead.ports.includes(servicePort),
    ),
  );
  const isCritical = dead.isCertain && (dead.isEveryPort || isRouted);
  const lesser = dead.isMinor ? 'info' : 'warning';
  const declared = dead.declared.map(
    ({ name, containerPort = '', protocol = 'TCP' }) =>
      code(
        `${name ? `${name}:` : ''}${containerPort}${
          protocol === 'TCP' ? '' : `/${protocol}`
        }`,
      ),
  );
  return {
    code: 'service.wrong-port',
    severity: isCritical ? 'critical' : lesser,
    impact: isCritical
      ? `Nothing serves on ${dead.isEveryPort ? named(service) : 'that port'}.`
      : undefined,
    role: hasLasted(since, coming.length > 0 ? ABSENCE_GRACE : APPLY_GRACE, now)
      ? 'symptom'
      : 'echo',

    showsOn: workloads,
    summary: `${titled(service)} sends requests to the port ${listed(
      dead.ports.map(port => code(targetOf(port))),
    )}, which its pods do not ${
      dead.isCertain ? 'have' : 'declare'
    }. They have ${
      declared.length > 0 ? listed(declared) : 'no declared port'
    }.`,
    evidence: dead.ports.flatMap(port =>
      fact(
        `Port ${port.port}`,
        `targetPort ${targetOf(port)}, ${port.protocol ?? 'TCP'}`,
      ),
    ),
    advice:
      'Set `targetPort` to the name or number of the port on which the pods listen. If they do listen on this one, declare it in their `ports`.',
  };
}

export function strayPod(
  service: Service,
  { graph, now }: RuleContext,
): Trouble | undefined {
  const pod = strayPodOf(graph, service);
  if (!pod) return undefined;
  const [workload] = workloadPathTo(graph, pod);
  if (
    !hasLasted(
      latest([workload.creationTimestamp, service.creationTimestamp]),
      ABSENCE_GRACE,
      now,
    )
  )
    return undefined;
  return {
    code: 'service.stray-pods',
    severity: 'warning',
    impact: 'The other requests are still served.',
    chain: unique([workload, pod]),
    showsOn: workloadsBehind(graph, service),
    summary: `${titled(service)} sends some requests to ${named(
      workload,
    )}, whose pods its selector matches too, and which do not declare its port.`,
    evidence: fact('Selector', formatLabels(service.spec.selector ?? {})),
    advice:
      'Add a label to the selector that only the serving pods have, or use the name of their port as `targetPort`. If these pods do listen there, declare the port.',
  };
}
