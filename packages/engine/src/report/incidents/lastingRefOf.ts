import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { helmRecords, isHelmRecord } from '../../cluster/kinds/core/Secret';
import { isCustomKind, knownKind } from '../../cluster/kinds/knownKinds';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { Job } from '../../cluster/kinds/workloads/Job';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { ReplicaSet } from '../../cluster/kinds/workloads/ReplicaSet';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { kindKey, type Ref, toRef } from '../../model/Ref';

/** The endings that a Deployment and a CronJob give to what they create. */
const GENERATED = [
  { child: ReplicaSet, parent: Deployment, ending: /-[^-]+$/ },
  { child: Job, parent: CronJob, ending: /-\d{8,}$/ },
];

/** Where a kind is not read, a workload's path stops short of its top. Names lead the rest of the way. */
function topByName(graph: ClusterGraph, top: ClusterObject): Ref {
  const owner = top.owners.find(
    one =>
      knownKind(one)?.scan === 'required' && !graph.wasRead(one, top.namespace),
  );
  if (!owner || !isWorkload(top)) return top;
  const { namespace, cluster } = top;
  const { parent, ending } =
    GENERATED.find(({ child }) => kindKey(child) === kindKey(owner)) ?? {};
  return (
    (parent &&
      ending &&
      graph.get<ClusterObject>(
        parent,
        namespace,
        owner.name.replace(ending, ''),
      )) ?? {
      ...owner,
      namespace,
      cluster,
    }
  );
}

/** No object's name can end in it. */
const ANY_ENDING = '*';

/** For a ref to the runs of a hook or an operator, which each have a name of their own: what those begin with. */
export function generateNameOf({ name }: Ref): string | undefined {
  return name.endsWith(ANY_ENDING) ? name.slice(0, -1) : undefined;
}

/** A run, a pod or one of Helm's records comes and goes. This is what stays. */
export function lastingRefOf(graph: ClusterGraph, object: ClusterObject): Ref {
  const [top] = workloadPathTo(graph, object);
  const operator =
    (Pod.is(top) || ReplicaSet.is(top)) &&
    graph.sourcesOf(top, 'owns').find(isCustomKind);
  const { uid, ...ref } = toRef(operator || topByName(graph.of(top), top));
  if (top.generateName && ref.kind === Job.kind)
    return { ...ref, name: top.generateName + ANY_ENDING };
  const { group, kind } = helmRecords;
  return isHelmRecord(top)
    ? { ...ref, group, kind, name: top.labels.name ?? top.name }
    : ref;
}
