import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { meetsRequirement } from '../../cluster/graph/labelSelector';
import { Node } from '../../cluster/kinds/core/Node';
import { isFinishedPod, Pod } from '../../cluster/kinds/workloads/Pod';
import type { PodSpec } from '../../cluster/kinds/workloads/podSpec';
import { groupBy, isDefined } from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';
import { code } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Constraint } from './Constraint';
import { formatAmount, parseAmount, requestsOf, sumOf } from './requestsOf';

type PodAffinity = NonNullable<NonNullable<PodSpec['affinity']>['podAffinity']>;
type Term = NonNullable<
  PodAffinity['requiredDuringSchedulingIgnoredDuringExecution']
>[number];

const placedPods = oncePer((graph: ClusterGraph) =>
  graph.list(Pod).filter(pod => pod.spec.nodeName && !isFinishedPod(pod)),
);

const reservedByNode = oncePer(
  (graph: ClusterGraph) =>
    new Map(
      [...groupBy(placedPods(graph), ({ spec }) => spec.nodeName)].map(
        ([name, pods]) => [
          name,
          sumOf(pods.map(({ spec }) => requestsOf(spec))),
        ],
      ),
    ),
);

const placedPodsByLabel = oncePer((graph: ClusterGraph) =>
  groupBy(
    placedPods(graph).flatMap(pod =>
      Object.entries(pod.labels).map(([key, value]) => ({
        label: `${key}=${value}`,
        pod,
      })),
    ),
    ({ label }) => label,
  ),
);

function requestConstraint(
  graph: ClusterGraph,
  resource: string,
  amount: number,
): Constraint {
  const sizeOf = ({ status: { allocatable } }: Node) => {
    // A node that lacks an extended resource has none of it; one that does not state its CPU is of unknown size.
    const isUnknown =
      !allocatable ||
      (allocatable[resource] === undefined && !resource.includes('/'));
    return isUnknown ? Infinity : parseAmount(allocatable[resource]);
  };
  const freeOn = (node: Node) =>
    sizeOf(node) - (reservedByNode(graph).get(node.name)?.get(resource) ?? 0);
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
      const isFixed = most(sizeOf) < amount;
      return {
        isFixed,
        clause: `${
          isFixed ? 'is large enough' : 'has room left'
        } for ${request}`,
        evidence: fact(
          `Insufficient ${resource}`,
          `The largest of those nodes has ${formatAmount(
            resource,
            most(sizeOf),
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
  const exact = requirements.find(({ operator }) => operator === 'In');
  const candidates =
    exact?.values
      ?.flatMap(
        value => placedPodsByLabel(graph).get(`${exact.key}=${value}`) ?? [],
      )
      .map(entry => entry.pod) ?? placedPods(graph);
  const domains = new Set(
    candidates
      .filter(selects)
      .map(
        ({ spec }) =>
          graph.get(Node, undefined, spec.nodeName)?.labels[topologyKey],
      )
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
