import { selectPods } from '../../cluster/graph/selectPods';
import { named, titled } from '../../cluster/kinds/named';
import {
  isFinishedPod,
  isReadyPod,
  Pod,
} from '../../cluster/kinds/workloads/Pod';
import { PodDisruptionBudget } from '../../cluster/kinds/workloads/PodDisruptionBudget';
import { counted, listed } from '../../model/util/wording';
import { Draft } from '../draft/Draft';

/** What the API server would say to an eviction, going by the budgets' status. */
export function whyBudgetRefuses(draft: Draft, pod: Pod): string | undefined {
  draft.requireRead(PodDisruptionBudget, pod.namespace);
  if (pod.status.phase === 'Pending' || isFinishedPod(pod)) return undefined;
  const budgets = draft.graph
    .listIn(PodDisruptionBudget, pod.namespace)
    .filter(
      ({ spec }) =>
        spec.selector &&
        selectPods(draft.graph, pod.namespace, spec.selector).includes(pod),
    );
  if (budgets.length > 1)
    return `${titled(pod)} is under ${listed(
      budgets.map(named),
    )}, and Kubernetes evicts no pod that has more than one.`;
  const [budget] = budgets;
  if (!budget) return undefined;
  const {
    disruptionsAllowed = 0,
    currentHealthy = 0,
    desiredHealthy = 0,
  } = budget.status;
  const isFree =
    !isReadyPod(pod) &&
    (budget.spec.unhealthyPodEvictionPolicy === 'AlwaysAllow' ||
      (desiredHealthy > 0 && currentHealthy >= desiredHealthy));
  return isFree || disruptionsAllowed > 0
    ? undefined
    : `${titled(budget)} allows no eviction of ${named(
        pod,
      )} now: it wants ${counted(
        desiredHealthy,
        'healthy pod',
      )}, and there are ${currentHealthy}.`;
}
