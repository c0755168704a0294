import { ConfigMap } from '../../cluster/kinds/core/ConfigMap';
import { Service } from '../../cluster/kinds/serving/Service';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Job } from '../../cluster/kinds/workloads/Job';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import {
  ReplicaSet,
  ReplicationController,
} from '../../cluster/kinds/workloads/ReplicaSet';
import type { GroupKind } from '../../model/Ref';

/** These are many, and bear on a plan only where they are the component's, or in one of its namespaces. */
export const searchedKinds: readonly GroupKind[] = [
  Pod,
  CronJob,
  Job,
  ReplicaSet,
  ReplicationController,
  DaemonSet,
  Service,
  ConfigMap,
];
