import { Node } from '../../cluster/kinds/core/Node';
import { named, titled } from '../../cluster/kinds/named';
import type { Condition } from '../../model/ClusterObject';
import { conditionOf } from '../../model/util/conditions';
import { hasLasted, MINUTE } from '../../model/util/time';
import { conditionFacts } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { defineRule } from '../rule/Rule';
import type { PodCheck } from './PodTrouble';

export const nodeNotReadyEntries = {
  'node.not-ready': {
    title: 'A node is down',
    meaning:
      'A node that has pods has not been ready for 5 minutes. All its pods share one finding.',
    causes: ['The machine, its kubelet or its network has failed.'],
    fix: 'Bring it back, or delete the Node once the machine is certainly off. Do not force its pods away before that.',
  },
} satisfies Entries;
type Code = keyof typeof nodeNotReadyEntries;

/** A node may be joining or rebooting. */
const REBOOT_GRACE = 5 * MINUTE;
const ADVICE =
  'Bring the node back, or delete the Node once the machine is certainly off. Do not force its pods away before that: they may still be running.';

function outageOf(node: Node, now: number): Condition | undefined {
  const ready = conditionOf(node, 'Ready');
  return ready?.status &&
    ready.status !== 'True' &&
    hasLasted(
      ready.lastTransitionTime ?? node.creationTimestamp,
      REBOOT_GRACE,
      now,
    )
    ? ready
    : undefined;
}

export const onDeadNode: PodCheck<Code> = (pod, { graph, now }) => {
  const node = graph.get(Node, undefined, pod.spec.nodeName);
  if (!node || !outageOf(node, now)) return undefined;
  return {
    code: 'node.not-ready',
    predicate: `has a pod on ${named(node)}, which is not ready.`,
    waitsOn: [node],
    advice: ADVICE,
  };
};

export const nodeNotReady = defineRule({
  id: 'node-not-ready',
  kinds: [Node],
  entries: nodeNotReadyEntries,
  check(node, { now }) {
    const outage = outageOf(node, now);
    return (
      outage && {
        code: 'node.not-ready',
        severity: 'warning',
        role: 'latent',
        stops: 'both',
        subject: node,
        summary: `${titled(
          node,
        )} is not ready, so its pods can neither be relied on nor finish terminating.`,
        evidence: conditionFacts(outage),
        advice: ADVICE,
        since: outage.lastTransitionTime,
      }
    );
  },
});
