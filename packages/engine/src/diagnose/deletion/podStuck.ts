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
