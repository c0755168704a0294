import { podsOf } from '../../cluster/graph/workloadLinks';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { isReadyPod } from '../../cluster/kinds/workloads/Pod';
import {
  type Rolling,
  strategyOf,
  wantedPodsOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import { code, counted } from '../../model/util/wording';
import { Draft } from '../draft/Draft';

export function warnOfDowntime(draft: Draft, workload: Rolling): void {
  const { type, rollingUpdate: { maxUnavailable, maxSurge, partition } = {} } =
    strategyOf(workload);
  const wanted = wantedPodsOf(workload);
  const podsIn = (amount: string) =>
    amount.endsWith('%')
      ? Math.floor((wanted * parseFloat(amount)) / 100)
      : Number(amount);
  const surges =
    parseFloat(maxSurge ?? (Deployment.is(workload) ? '25%' : '0')) > 0;
  const atOnce = podsIn(
    maxUnavailable ?? (Deployment.is(workload) ? '25%' : '1'),
  );
  const isServed =
    podsOf(draft.graph, workload).some(isReadyPod) || draft.graph.isFromFile;
  if (type === 'Recreate') {
    if (isServed)
      draft.warn(
        'downtime',
        `There will be downtime: with the strategy ${code(
          'Recreate',
        )}, all pods of ${named(workload)} stop before a new one starts.`,
        workload,
      );
    return;
  }
  if (isServed && Math.max(atOnce, surges ? 0 : 1) >= wanted)
    draft.warn(
      'downtime',
      `There will be downtime: ${
        wanted === 1 ? 'the only pod' : 'all pods'
      } of ${named(workload)} can stop before a new one is ready.`,
      workload,
    );
  else if (DaemonSet.is(workload) && !surges)
    draft.warn(
      'downtime',
      `Each node is without a pod of ${named(
        workload,
      )} until its new one is ready.`,
      workload,
    );
  if (partition)
    draft.warn(
      'partition',
      `${titled(
        workload,
      )} has the partition ${partition}, so its first ${counted(
        partition,
        'pod',
      )} stay as they are.`,
      workload,
    );
  const exclusive = draft.graph
    .targetsOf(workload, 'mounts')
    .filter(PersistentVolumeClaim.is)
    .find(({ spec }) =>
      spec.accessModes?.every(mode => mode.startsWith('ReadWriteOnce')),
    );
  if (Deployment.is(workload) && exclusive && atOnce === 0 && surges)
    draft.warn(
      'claim-exclusive',
      `${titled(
        exclusive,
      )} can be used from one node only, and the new pod starts before the old one stops. If it lands on another node, it waits for ever.`,
      exclusive,
    );
}
