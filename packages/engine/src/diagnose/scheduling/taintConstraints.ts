import type { Node } from '../../cluster/kinds/core/Node';
import type { Pod } from '../../cluster/kinds/workloads/Pod';
import { unique } from '../../model/util/collections';
import { code, listed } from '../../model/util/wording';
import type { Constraint } from './Constraint';

type Taint = NonNullable<Node['spec']['taints']>[number];

const CORDON = {
  key: 'node.kubernetes.io/unschedulable',
  effect: 'NoSchedule',
};
const NODE_STATE = /^node\.(?:cloudprovider\.)?kubernetes\.io\//;

function tolerates(pod: Pod, taint: Taint): boolean {
  return (pod.spec.tolerations ?? []).some(
    ({ key, operator, value = '', effect }) =>
      (!effect || effect === taint.effect) &&
      (!key || key === taint.key) &&
      (operator === 'Exists' || value === (taint.value ?? '')),
  );
}

function describeTaint({
  key = '',
  value,
  effect = 'NoSchedule',
}: Taint): string {
  return `${key}${value ? `=${value}` : ''}:${effect}`;
}

export function taintConstraints(pod: Pod): Constraint[] {
  const untolerated = ({ spec }: Node) =>
    (spec.taints ?? []).filter(
      taint =>
        taint.effect !== 'PreferNoSchedule' &&
        taint.key !== CORDON.key &&
        !tolerates(pod, taint),
    );
  return [
    {
      name: 'its tolerations',
      admits: node => untolerated(node).length === 0,
      explain(nodes) {
        const taints = unique(nodes.flatMap(untolerated).map(describeTaint));
        return {
          clause: `is free of taints that it does not tolerate: ${listed(
            taints.map(code),
          )}`,
          advice: taints.every(taint => NODE_STATE.test(taint))
            ? 'Kubernetes sets these taints on nodes that are unwell. Repair the nodes; a toleration would only hide that.'
            : 'Add a toleration if the pod is meant for these nodes, or provide a node without the taint.',
        };
      },
    },
    {
      name: 'the cordons',
      admits: ({ spec }) =>
        !(
          spec.unschedulable ||
          spec.taints?.some(({ key }) => key === CORDON.key)
        ) || tolerates(pod, CORDON),
      explain: nodes => ({
        clause: `takes new pods: ${listed(
          nodes.map(({ name }) => code(name)),
        )} ${nodes.length === 1 ? 'is' : 'are'} cordoned (unschedulable)`,
        advice: 'Uncordon a node once its maintenance is over, or add one.',
      }),
    },
  ];
}
