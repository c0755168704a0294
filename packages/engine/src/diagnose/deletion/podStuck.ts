import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { titled } from '../../cluster/kinds/named';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { isOverdue, POD_GRACE } from './graces';
import { whyPodStays } from './whyPodStays';

export const podStuck = defineRule({
  id: 'pod-stuck-terminating',
  kinds: [Pod],
  entries: {
    'deletion.pod-stuck': {
      title: 'A pod does not finish terminating',
      meaning:
        'The pod is still there 2 minutes after the end of its grace period.',
      causes: [
        'Its node is down.',
        'A volume does not unmount.',
        'A mutating webhook changes pods on UPDATE, so the Job controller cannot remove its tracking finalizer.',
      ],
      fix: 'Repair the node, or restrict the webhook to CREATE. Do not force a pod away while its node may still run it.',
    },
  },
  check(pod, { graph, now }) {
    if (!isOverdue(pod, POD_GRACE, now)) return undefined;
    const { clause, advice, node, finalizer, suspects } = whyPodStays(
      graph,
      pod,
    );
    return {
      code: 'deletion.pod-stuck',
      severity: 'warning',
      stops: 'deleting',
      subject: pod,
      chain: suspects,
      waitsOn: node && [node],
      cause: finalizer
        ? `${pod.namespace}/${finalizer}`
        : (node ?? workloadPathTo(graph, pod)[0]).key,
      summary: `${titled(
        pod,
      )} is past its grace period and still there: ${clause}.`,
      evidence: [
        ...fact('Should have gone at', pod.deletionTimestamp),
        ...fact('Finalizers', pod.finalizers.join(', ')),
      ],
      advice,
      since: pod.deletionTimestamp,
    };
  },
});
