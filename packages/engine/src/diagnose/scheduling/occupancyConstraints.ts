import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { Selector } from '../../cluster/graph/Selector';
import { defineSurvey } from '../../cluster/graph/defineSurvey';
import { meetsRequirement } from '../../cluster/graph/labelSelector';
import { selectPods } from '../../cluster/graph/selectPods';
import { Node } from '../../cluster/kinds/core/Node';
import { isFinishedPod, Pod } from '../../cluster/kinds/workloads/Pod';
import type { PodSpec } from '../../cluster/kinds/workloads/podSpec';
import { isDefined, unique } from '../../model/util/collections';
import { oncePerName, oncePerPair } from '../../model/util/oncePer';
import { code } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Constraint } from './Constraint';
import { formatAmount, parseAmount, requestsOf, sumOf } from './requestsOf';

type PodAffinity = NonNullable<NonNullable<PodSpec['affinity']>['podAffinity']>;
type Term = NonNullable<
  PodAffinity['requiredDuringSchedulingIgnoredDuringExecution']
>[number];

const isPlaced = (pod: Pod) =>
  Boolean(pod.spec.nodeName) && !isFinishedPod(pod);

/** Of a pod, only what the scheduler counts. A change of its status then leaves the pods that wait alone. */
const placedPods = defineSurvey({
  name: 'placed-pods',
  kinds: [Pod],
  look: pod =>
    isPlaced(pod)
      ? {
          names: [pod.spec.nodeName ?? ''],
          value: Object.fromEntries(requestsOf(pod.spec)),
        }
      : undefined,
});

const reservedOn = oncePerPair((graph: ClusterGraph, { name }: Node) =>
  sumOf(
    placedPods(graph)
      .get(name)
      .map(({ value }) => new Map(Object.entries(value))),
  ),
);

/** The nodes that have such a pod. */
const hostsOf = oncePerName(
  (_: ClusterGraph, namespace: string | undefined, selector: Selector) =>
    `${namespace} ${JSON.stringify(selector)}`,
  (graph, namespace, selector) =>
    unique(
      selectPods(graph, namespace, selector)
        .filter(isPlaced)
        .map(({ spec }) => spec.nodeName),
    ),
);

/** How much of a resource each node has, and has free. Every waiting template asks. */
const roomFor = oncePerName(
  (_: ClusterGraph, resource: string) => resource,
  (graph, resource) =>
    new Map(
      graph.list(Node).map(node => {
        const { allocatable } = node.status;
        // A node that lacks an extended resource has none of it; one that does not state its CPU is of unknown size.
        const isUnknown =
          !allocatable ||
          (allocatable[resource] === undefined && !resource.includes('/'));
        const size = isUnknown ? Infinity : parseAmount(allocatable[resource]);
        return [
          node,
          { size, free: size - (reservedOn(graph, node).get(resource) ?? 0) },
        ];
      }),
    ),
);

function requestConstraint(
  graph: ClusterGraph,
  resource: string,
  amount: number,
): Constraint {
  // Only once it is applied, so that a pod which an earlier constraint stops is not looked at again whenever another is placed.
  let room: ReturnType<typeof roomFor> | undefined;
  const roomOn = (node: Node) => (room ??= roomFor(graph, resource)).get(node);
  const sizeOf = (node: Node) => roomOn(node)?.size ?? 0;
  const freeOn = (node: Node) => roomOn(node)?.free ?? 0;
  const request =
    resource === 'pods'
      ? 'one more pod'
      : `its request of ${code(formatAmount(resource, amount))} ${resource}`;
  return {
    name: request,
    admits: node => freeOn(node) >= amount,
    explain(nodes) {
      const most = (measure: (node: Node) => number) =>
        nodes.reduce((max, node) => Math.max(max, measure(node)), 0);
      const largest = most(sizeOf);
      const isFixed = largest < amount;
      return {
        isFixed,
        clause: `${
          isFixed ? 'is large enough' : 'has room left'
        } for ${request}`,
        evidence: fact(
          `Insufficient ${resource}`,
          `The largest of those nodes has ${formatAmount(
            resource,
            largest,
          )} allocatable; at most ${formatAmount(
            resource,
            most(freeOn),
          )} is free on one.`,
        ),
        advice: isFixed
          ? 'Lower the request, or add a node that is large enough. More nodes of the same size will not help.'
          : 'Add capacity among the nodes that the pod may use, or lower the requests.',
      };
    },
  };
}

function affinityConstraint(
  graph: ClusterGraph,
  pod: Pod,
  term: Term,
  isAnti: boolean,
): Constraint | undefined {
  const { topologyKey, labelSelector, namespaces, namespaceSelector } = term;
  if (!topologyKey || !labelSelector || namespaceSelector) return undefined;
  const requirements = [
    ...Object.entries(labelSelector.matchLabels ?? {}).map(([key, value]) => ({
      key,
      operator: 'In',
      values: [value],
    })),
    ...(labelSelector.matchExpressions ?? []),
  ];
  const scope = namespaces?.length ? namespaces : [pod.namespace];
  const selects = ({ namespace, labels }: Pod) =>
    scope.includes(namespace) &&
    requirements.every(one => meetsRequirement(labels, one));
  const domains = new Set(
    scope
      .flatMap(namespace => hostsOf(graph, namespace, labelSelector))
      .map(name => graph.get(Node, undefined, name)?.labels[topologyKey])
      .filter(isDefined),
  );
  // The first of a group that wants to stay together may go anywhere.
  if (
    !isAnti &&
    ((domains.size === 0 && selects(pod)) ||
      !scope.every(namespace => graph.wasRead(Pod, namespace)))
  )
    return undefined;

  const selector = code(
    requirements
      .map(({ key = '', operator = '', values = [] }) =>
        operator === 'In'
          ? `${key}=${values.join('|')}`
          : `${key} ${operator} ${values.join('|')}`.trim(),
      )
      .join(', '),
  );
  const name = `its pod ${isAnti ? 'anti-affinity' : 'affinity'}`;
  return {
    name,
    admits: ({ labels }) => domains.has(labels[topologyKey] ?? '') !== isAnti,
    explain: () => ({
      clause: `satisfies ${name}, which wants a ${code(topologyKey)} ${
        isAnti ? 'without' : 'with'
      } a pod that matches ${selector}`,
      advice: isAnti
        ? 'Add nodes, run fewer replicas, or make the anti-affinity preferred. A rollout with one replica on every node needs `maxSurge: 0`.'
        : 'Start the pods that it wants to run beside, or correct the affinity.',
    }),
  };
}

/** What depends on the pods that are already placed: requests and pod (anti-)affinity. */
export function occupancyConstraints(
  graph: ClusterGraph,
  pod: Pod,
): Constraint[] {
  const affinityConstraints = (
    affinity: PodAffinity | undefined,
    isAnti: boolean,
  ) =>
    (affinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [])
      .map(term => affinityConstraint(graph, pod, term, isAnti))
      .filter(isDefined);
  return [
    ...[...requestsOf(pod.spec)]
      .filter(([, amount]) => amount > 0)
      .map(([resource, amount]) => requestConstraint(graph, resource, amount)),
    ...affinityConstraints(pod.spec.affinity?.podAffinity, false),
    ...affinityConstraints(pod.spec.affinity?.podAntiAffinity, true),
  ];
}
