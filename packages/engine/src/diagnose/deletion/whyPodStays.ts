import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { Node } from '../../cluster/kinds/core/Node';
import { MutatingWebhookConfiguration } from '../../cluster/kinds/core/WebhookConfiguration';
import type { Pod } from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';
import { conditionOf } from '../../model/util/conditions';
import { code, listed } from '../../model/util/wording';

const JOB_TRACKING = 'batch.kubernetes.io/job-tracking';

function podUpdateWebhooks(graph: ClusterGraph): ClusterObject[] {
  const covers = (values: string[] | undefined, wanted: string) =>
    values?.some(value => [wanted, '*', '*/*'].includes(value));
  return graph
    .list(MutatingWebhookConfiguration)
    .filter(({ spec }) =>
      spec.webhooks?.some(({ rules }) =>
        rules?.some(
          rule =>
            covers(rule.operations, 'UPDATE') && covers(rule.resources, 'pods'),
        ),
      ),
    );
}

/** Why a pod that should have stopped is still there. `node` is set where the node is to blame, and `finalizer` where one is. */
export function whyPodStays(
  graph: ClusterGraph,
  pod: Pod,
): {
  clause: string;
  advice: string;
  node?: ClusterObject;
  finalizer?: string;
  suspects: ClusterObject[];
} {
  const node = graph.get(Node, undefined, pod.spec.nodeName);
  if (node && (conditionOf(node, 'Ready')?.status ?? 'True') !== 'True') {
    return {
      clause: `its node ${code(
        node.name,
      )} is not ready, so nothing confirms that its containers have stopped`,
      advice:
        'Bring the node back, or delete the Node once the machine is certainly off. Do not force the pod away before that: it may still be running.',
      node,
      suspects: [node],
    };
  }
  // The kubelet sets the grace period to zero once it is done. Until then a finalizer is not what the pod waits for.
  const hasStopped =
    pod.deletionGracePeriodSeconds === 0 || pod.status.phase !== 'Running';
  if (hasStopped && pod.finalizers.includes(JOB_TRACKING)) {
    const webhooks = podUpdateWebhooks(graph);
    const suspects =
      webhooks.length > 0
        ? `, such as ${listed(
            webhooks.map(({ name }) => code(name)),
            'or',
          )}`
        : '';
    return {
      clause: `the Job controller has not been able to remove the finalizer ${code(
        JOB_TRACKING,
      )}`,
      advice: `Look for a mutating webhook that changes pods on UPDATE${suspects}, and restrict it to CREATE. It makes every patch of the pod fail, so forcing the deletion does not help.`,
      finalizer: JOB_TRACKING,
      suspects: webhooks.length === 1 ? webhooks : [],
    };
  }
  const finalizers = pod.finalizers.filter(
    finalizer => finalizer !== JOB_TRACKING,
  );
  if (finalizers.length > 0) {
    return {
      clause: `it waits for the finalizer ${listed(finalizers.map(code))}`,
      advice:
        'Check that the controller behind the finalizer runs, and read its log.',
      finalizer: finalizers[0],
      suspects: [],
    };
  }
  return {
    clause: `the kubelet${
      pod.spec.nodeName ? ` on node ${code(pod.spec.nodeName)}` : ''
    } has not confirmed that its containers have stopped`,
    advice:
      'Check the kubelet and the container runtime on that node, and whether a volume fails to unmount. Do not force the pod away while it may still be running.',
    suspects: [],
  };
}
