import type { nodeSelector, Read } from '../../cluster/fields/readers';
import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { meetsRequirement } from '../../cluster/graph/labelSelector';
import type { Node } from '../../cluster/kinds/core/Node';
import { named } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import type { Pod } from '../../cluster/kinds/workloads/Pod';
import type { Evidence } from '../../model/Finding';
import { isDefined, unique } from '../../model/util/collections';
import { code, listed, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Constraint } from './Constraint';
import { isNearName, nearestNames } from './nearestNames';

type Terms = NonNullable<Read<typeof nodeSelector>['nodeSelectorTerms']>;
type Requirement = NonNullable<Terms[number]['matchExpressions']>[number];

const OS_LABEL = 'kubernetes.io/os';
const MAX_LABELS = 5;

function matchesTerms(node: Node, terms: Terms): boolean {
  return terms.some(
    ({ matchExpressions = [], matchFields = [] }) =>
      matchExpressions.length + matchFields.length > 0 &&
      matchExpressions.every(one => meetsRequirement(node.labels, one)) &&
      matchFields.every(one =>
        meetsRequirement({ 'metadata.name': node.name }, one),
      ),
  );
}

function describeRequirement({
  key = '',
  operator = '',
  values = [],
}: Requirement): string {
  if (operator === 'In' && values.length === 1) return `${key}=${values[0]}`;
  return `${key} ${operator}${
    values.length > 0 ? ` (${values.join(', ')})` : ''
  }`;
}

function describeTerms(terms: Terms): string {
  return listed(
    terms.map(({ matchExpressions = [], matchFields = [] }) =>
      code(
        [...matchExpressions, ...matchFields]
          .map(describeRequirement)
          .join(', '),
      ),
    ),
    'or',
  );
}

/** The labels that the nodes have under the same key, or else under a key that is nearly the same. */
function nearLabels(
  nodes: readonly Node[],
  { key = '', values = [] }: Requirement,
): string[] {
  const keys = unique(nodes.flatMap(({ labels }) => Object.keys(labels)));
  const nearKeys = keys.includes(key)
    ? [key]
    : keys.filter(other => isNearName(key, other));
  const pairs = nearKeys.flatMap(near =>
    nodes.flatMap(({ labels }) =>
      labels[near] === undefined ? [] : [`${near}=${labels[near]}`],
    ),
  );
  return nearestNames(`${key}=${values[0] ?? ''}`, unique(pairs)).slice(
    0,
    MAX_LABELS,
  );
}

function commonLabels(nodes: readonly Node[]): string[] {
  return Object.entries(nodes[0].labels)
    .filter(([key, value]) =>
      nodes.every(({ labels }) => labels[key] === value),
    )
    .sort(([a], [b]) => Number(b === OS_LABEL) - Number(a === OS_LABEL))
    .slice(0, MAX_LABELS)
    .map(([key, value]) => `${key}=${value}`);
}

function alternatives(
  nodes: readonly Node[],
  terms: Terms,
): { evidence: Evidence[]; advice: string } {
  const requirements = terms.flatMap(
    ({ matchExpressions = [] }) => matchExpressions,
  );
  const unmet = requirements.filter(
    one => !nodes.some(({ labels }) => meetsRequirement(labels, one)),
  );
  const near = unique(
    (unmet.length > 0 ? unmet : requirements).flatMap(one =>
      nearLabels(nodes, one),
    ),
  );
  const common = commonLabels(nodes);
  const examples = unique([near[0], common[0]].filter(isDefined));
  return {
    evidence: [
      ...fact('Nearest node labels', near.join(', ')),
      ...fact('Labels on all those nodes', common.join(', ')),
    ],
    advice: sentences(
      'Label or add a node that matches, or change the pod template.',
      examples.length > 0 && `${listed(examples.map(code), 'or')} would match.`,
    ),
  };
}

function labelConstraint(what: string, terms: Terms): Constraint {
  const name = `its ${what} ${describeTerms(terms)}`;
  return {
    name,
    admits: node => matchesTerms(node, terms),
    explain: nodes => ({
      clause: `matches ${name}`,
      isFixed: true,
      ...alternatives(nodes, terms),
    }),
  };
}

export function volumeConstraints(graph: ClusterGraph, pod: Pod): Constraint[] {
  return graph.targetsOf(pod, 'mounts').flatMap(claim => {
    const volume = graph.targetsOf(claim, 'binds').find(PersistentVolume.is);
    const terms = volume?.spec.nodeAffinity?.required?.nodeSelectorTerms;
    if (!volume || !terms?.length) return [];
    const place = describeTerms(terms);
    return {
      name: `the node affinity of its ${named(volume)} (${place})`,
      chain: [claim, volume],
      admits: node => matchesTerms(node, terms),
      explain: nodes => ({
        clause: `can reach ${named(volume)} of its ${named(
          claim,
        )}, whose node affinity ties it to ${place}`,
        evidence: alternatives(nodes, terms).evidence.slice(0, 1),
        advice: 'Add a node where the volume is, or let the pod run there.',
      }),
    };
  });
}

/** Node selector, node affinity and the zones of the pod's volumes. */
export function labelConstraints(graph: ClusterGraph, pod: Pod): Constraint[] {
  const { nodeSelector: selector = {}, affinity } = pod.spec;
  const terms =
    affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution
      ?.nodeSelectorTerms;
  return [
    ...Object.entries(selector).map(([key, value]) =>
      labelConstraint('node selector', [
        { matchExpressions: [{ key, operator: 'In', values: [value] }] },
      ]),
    ),
    ...(terms?.length ? [labelConstraint('node affinity', terms)] : []),
    ...volumeConstraints(graph, pod),
  ];
}
