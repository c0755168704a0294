import type { ClusterObject } from '../../model/ClusterObject';
import { oncePerPair } from '../../model/util/oncePer';
import type { ClusterGraph } from '../graph/ClusterGraph';
import { defineIndex } from '../graph/defineIndex';
import { defineSurvey } from '../graph/defineSurvey';
import { liveAmong, readyAmong, selectPods } from '../graph/selectPods';
import { workloadsOfPods } from '../graph/workloadLinks';
import { EndpointSlice } from '../kinds/serving/EndpointSlice';
import { Service } from '../kinds/serving/Service';
import { hasEnded } from '../kinds/workloads/classifyJob';
import { isRun } from '../kinds/workloads/isRun';
import { Pod, runsToCompletion } from '../kinds/workloads/Pod';
import { ReplicaSet } from '../kinds/workloads/ReplicaSet';
import {
  isRolling,
  isScaledToZero,
  podSpecOf,
} from '../kinds/workloads/workloadKinds';
import { isExposed } from './backendsOf';
import { selectPodSources, type PodSource } from './podSourcesIn';
import { declaresAny, isNamed, oneOfEach } from './ports';

export const NO_PODS_EXPECTED = 'reconciliation-health/no-pods-expected';

/** How far a Service gets towards a ready pod. */
export type Reach =
  /** It has no pods on purpose, or none that can be seen from here. */
  | { state: 'exempt' }
  | { state: 'ready' | 'unready'; pods: Pod[] }
  /** These workloads should have pods for it, and have none. */
  | { state: 'awaited'; workloads: ClusterObject[] }
  /** These pods match but for the label that marks their leader. */
  | { state: 'leaderless'; pods: Pod[]; key: string }
  | { state: 'unmatched' };

type Pair = [key: string, value: string];

/** Controllers put these on pods, so no template has them. */
const ADDED_KEY =
  /(?:^|\/)(?:job-name|controller-uid|job-completion-index|pod-name|pod-index|controller-revision-hash)$/;
const MAX_SOURCES = 100;
const ROLE_KEY = /role|leader|active|primary|master/i;
const LEADER = /^(?:primary|master|leader|active|true|yes)$/i;
const STANDBY =
  /(?:^|[-_.])(?:standby|replicas?|slave|secondary|follower|passive|read-?only|ro|preview|canary)$/i;
const MESH_MARKS = ['service.cilium.io/global', 'io.cilium/global-service'];

/** A mesh joins it with the Services of the same name in other clusters. */
export function isServedElsewhere({ annotations }: Service): boolean {
  return MESH_MARKS.some(key => annotations[key] === 'true');
}

const slicesByService = defineIndex(
  ({ namespace, labels }) =>
    labels['kubernetes.io/service-name'] &&
    `${namespace}/${labels['kubernetes.io/service-name']}`,
  [EndpointSlice],
);

export function slicesOf(
  graph: ClusterGraph,
  { namespace, name }: Service,
): readonly EndpointSlice[] {
  return slicesByService(graph, `${namespace}/${name}`);
}

/** Only for a Service with a selector: an empty one would match every pod. */
export function livePodsSelectedBy(
  graph: ClusterGraph,
  { namespace, spec }: Service,
): Pod[] {
  return liveAmong(
    selectPods(graph, namespace, { matchLabels: spec.selector }),
  );
}

/** A selector may pick some of a set of pods by the role that they hold at the moment. */
function reachByRole(
  graph: ClusterGraph,
  service: Service,
  pairs: Pair[],
): Reach | undefined {
  const podsWithout = (role: Pair) =>
    liveAmong(
      selectPods(graph, service.namespace, {
        matchLabels: Object.fromEntries(pairs.filter(pair => pair !== role)),
      }),
    );
  const isStandby = ([key, value]: Pair) =>
    STANDBY.test(service.name) ||
    /-(?:blue|green)$/.test(service.name) ||
    (ROLE_KEY.test(key) && /^(?:false|no)$/i.test(value)) ||
    STANDBY.test(value) ||
    (STANDBY.test(key) && LEADER.test(value));
  // A name alone proves nothing: the rest of the selector must find the pods that it would stand beside.
  const hasSiblings = (pair: Pair) =>
    (pairs.length > 1 || ROLE_KEY.test(pair[0])) &&
    podsWithout(pair).length > 0;
  if (pairs.some(pair => isStandby(pair) && hasSiblings(pair)))
    return { state: 'exempt' };
  const leader = pairs.find(
    ([key, value]) => ROLE_KEY.test(key) && LEADER.test(value),
  );
  const pods = leader && pairs.length > 1 ? podsWithout(leader) : [];
  if (!leader || pods.length === 0) return undefined;
  const [key] = leader;
  // A whole database may stand by for one in another site.
  return pods.every(({ labels }) => /standby/i.test(labels[key] ?? ''))
    ? { state: 'exempt' }
    : { state: 'leaderless', pods, key };
}

/** A named port leaves out the pods that lack it. If all do, the port is at fault, and they stay. */
function takersOf(
  graph: ClusterGraph,
  service: Service,
  live: Pod[],
  matching: readonly PodSource[],
) {
  const { ports = [] } = service.spec;
  // A Job that has ended will never answer a route.
  const sources =
    live.length === 0 && isExposed(graph, service)
      ? matching.filter(
          ({ workload }) => !hasEnded(workload) || workload.owners.length > 0,
        )
      : matching;
  if (ports.length === 0 || !ports.every(isNamed) || sources.length < 2)
    return { live, sources };
  const takers = sources.filter(
    ({ workload, mayRest }) =>
      !(mayRest && ReplicaSet.is(workload)) &&
      declaresAny(podSpecOf(workload), ports),
  );
  return takers.length > 0
    ? {
        live: live.filter(pod => declaresAny(pod.spec, ports)),
        sources: takers,
      }
    : { live, sources };
}

/** Most Services are, and that spares a look at every workload of their namespace. */
function isPlainlyServed(
  { spec: { ports = [] } }: Service,
  ready: Pod[],
): boolean {
  return (
    ready.length > 0 &&
    (!ports.every(isNamed) ||
      oneOfEach(ready).every(({ spec }) => declaresAny(spec, ports)))
  );
}

function findReach(graph: ClusterGraph, service: Service): Reach {
  const { namespace, annotations, spec } = service;
  const pairs = Object.entries(spec.selector ?? {});
  if (
    pairs.length === 0 ||
    spec.type === 'ExternalName' ||
    !graph.wasRead(Pod, namespace)
  )
    return { state: 'exempt' };
  const selected = livePodsSelectedBy(graph, service);
  if (isPlainlyServed(service, readyAmong(selected)))
    return { state: 'ready', pods: readyAmong(selected) };

  const fixed = pairs.filter(([key]) => !ADDED_KEY.test(key));
  const { live, sources } = takersOf(
    graph,
    service,
    selected,
    selectPodSources(graph, namespace, {
      matchLabels: Object.fromEntries(fixed),
    }).slice(0, MAX_SOURCES),
  );
  const ready = spec.publishNotReadyAddresses ? live : readyAmong(live);
  if (ready.length > 0) return { state: 'ready', pods: ready };
  if (annotations[NO_PODS_EXPECTED] === 'true' || isServedElsewhere(service))
    return { state: 'exempt' };
  if (live.length > 0)
    return live.every(runsToCompletion)
      ? { state: 'exempt' }
      : { state: 'unready', pods: live };
  // Another controller has given it endpoints, or its last pods are still going.
  if (slicesOf(graph, service).some(slice => slice.spec.ready))
    return { state: 'exempt' };

  const running = sources.filter(({ mayRest }) => !mayRest);
  if (sources.length > 0)
    return running.length > 0 && fixed.length === pairs.length
      ? { state: 'awaited', workloads: running.map(({ workload }) => workload) }
      : { state: 'exempt' };
  const hasRested = selectPodSources(graph, namespace, {
    matchLabels: Object.fromEntries(
      fixed.filter(([key]) => !ROLE_KEY.test(key)),
    ),
  }).some(({ mayRest, workload }) => mayRest && !isRun(workload));
  return (
    reachByRole(graph, service, pairs) ??
    (hasRested && fixed.some(([key]) => !ROLE_KEY.test(key))
      ? { state: 'exempt' }
      : { state: 'unmatched' })
  );
}

export const reachOf = oncePerPair(findReach);

/** What runs its pods, or should. */
export function workloadsBehind(
  graph: ClusterGraph,
  service: Service,
): ClusterObject[] {
  const reach = reachOf(graph, service);
  if ('pods' in reach) return workloadsOfPods(graph, reach.pods);
  return reach.state === 'awaited' ? reach.workloads : [];
}

/** The same, or else the workloads at zero whose pods it would select. */
export function workloadsMeantFor(
  graph: ClusterGraph,
  service: Service,
): ClusterObject[] {
  const behind = workloadsBehind(graph, service);
  const { selector = {} } = service.spec;
  if (behind.length > 0 || Object.keys(selector).length === 0) return behind;
  return selectPodSources(graph, service.namespace, { matchLabels: selector })
    .map(({ workload }) => workload)
    .filter(workload => isRolling(workload) && isScaledToZero(workload));
}

const servicesByWorkload = defineSurvey({
  name: 'services-by-workload',
  kinds: [Service],
  look(service, graph) {
    const workloads =
      reachOf(graph, service).state === 'ready'
        ? workloadsOfPods(graph, livePodsSelectedBy(graph, service))
        : workloadsBehind(graph, service);
    return { names: workloads.map(({ key }) => key), value: { service } };
  },
});

export function servicesBefore(
  graph: ClusterGraph,
  workload: ClusterObject,
): Service[] {
  return servicesByWorkload(graph)
    .get(workload.key)
    .map(({ value }) => value.service);
}
