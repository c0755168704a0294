import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { perNamespace } from '../../cluster/graph/perNamespace';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { liveAmong, selectPods } from '../../cluster/graph/selectPods';
import { workloadsOfPods } from '../../cluster/graph/workloadLinks';
import { Node } from '../../cluster/kinds/core/Node';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named, titled } from '../../cluster/kinds/named';
import { type Pod, runsToCompletion } from '../../cluster/kinds/workloads/Pod';
import {
  budgetFailureOf,
  PodDisruptionBudget,
} from '../../cluster/kinds/workloads/PodDisruptionBudget';
import { append, groupBy } from '../../model/util/collections';
import { falseCondition, isOutdated } from '../../model/util/conditions';
import { oncePerPair } from '../../model/util/oncePer';
import { hasLasted, MINUTE } from '../../model/util/time';
import { code, counted, listed, sentences } from '../../model/util/wording';
import { conditionFacts } from '../rule/evidence';
import type { Problem } from '../rule/Problem';
import { defineRule } from '../rule/Rule';

/** A budget is tight for a while as its workload scales or moves. */
const BLOCK_GRACE = 10 * MINUTE;
const MAX_RIVALS = 5;

function podsUnder(
  graph: ClusterGraph,
  { namespace, spec }: PodDisruptionBudget,
): Pod[] {
  return spec.selector
    ? liveAmong(selectPods(graph, namespace, spec.selector))
    : [];
}

/** For each budget that shares a pod, some of those that select that pod. */
const rivalsIn = perNamespace((graph, namespace) => {
  const byPods = groupBy(graph.listIn(PodDisruptionBudget, namespace), budget =>
    podsUnder(graph, budget),
  );
  const byPod = new Map<Pod, PodDisruptionBudget[]>();
  for (const [pods, budgets] of byPods)
    for (const pod of pods)
      for (const budget of budgets.slice(0, MAX_RIVALS))
        append(byPod, pod, budget);
  const rivals = new Map<PodDisruptionBudget, PodDisruptionBudget[]>();
  for (const [pods, budgets] of byPods) {
    const sharing = pods
      .map(pod => byPod.get(pod) ?? [])
      .find(all => all.length > 1);
    if (sharing) for (const budget of budgets) rivals.set(budget, sharing);
  }
  return rivals;
});

/** Its node, if that has been cordoned for longer than a move takes. */
function drainOf(pod: Pod, { graph, now }: RuleContext): Node | undefined {
  const node = graph.get(Node, undefined, pod.spec.nodeName);
  if (!node?.spec.unschedulable) return undefined;
  const cordon = graph
    .eventsOf(node)
    .find(({ spec }) => spec.reason === 'NodeNotSchedulable');
  return hasLasted(cordon?.spec.lastSeen, BLOCK_GRACE, now) ? node : undefined;
}

const heldAmong = oncePerPair((context: RuleContext, pods: Pod[]) =>
  pods.filter(pod => drainOf(pod, context)),
);

function tooStrict(
  budget: PodDisruptionBudget,
): Pick<Problem, 'summary' | 'advice'> | undefined {
  const {
    expectedPods = 0,
    desiredHealthy = 0,
    disruptionsAllowed,
  } = budget.status;
  const { minAvailable, maxUnavailable } = budget.spec;
  if (expectedPods === 0 || disruptionsAllowed || desiredHealthy < expectedPods)
    return undefined;
  const setting = minAvailable
    ? `minAvailable: ${minAvailable}`
    : `maxUnavailable: ${maxUnavailable ?? 0}`;
  return {
    summary: `${titled(budget)} can never allow a drain: ${code(
      setting,
    )} leaves none of its ${counted(expectedPods, 'pod')} free to go.`,
    advice:
      minAvailable?.endsWith('00%') || !minAvailable
        ? 'Set `maxUnavailable: 1`, or remove the budget. More replicas do not help.'
        : 'Run more replicas than the budget demands, or use `maxUnavailable: 1` in its place.',
  };
}

function overlapping(
  graph: ClusterGraph,
  budget: PodDisruptionBudget,
): Pick<Problem, 'summary' | 'advice' | 'cause'> | undefined {
  const budgets = rivalsIn(graph, budget.namespace).get(budget);
  return (
    budgets && {
      cause: budgets[0].key,
      summary: `The disruption budgets ${listed(
        budgets.map(({ name }) => code(name)),
      )} select the same pod, and Kubernetes refuses to evict a pod that has more than one.`,
      advice: 'Narrow their selectors, or keep one budget for these pods.',
    }
  );
}

export const budgetBlocksDrain = defineRule({
  id: 'disruption-budget-blocks-drain',
  kinds: [PodDisruptionBudget],
  entries: {
    'disruption-budget.blocks-drain': {
      title: 'A disruption budget can never allow a drain',
      meaning:
        'For 10 minutes the budget has required every pod that it selects to stay up, or has shared a pod with another budget. A budget that an operator owns, or that selects the pods of a Job, is reported only once such a pod has stayed on a cordoned node for 10 minutes.',
      causes: [
        '`minAvailable` is as high as the number of replicas.',
        '`maxUnavailable` is 0.',
        'Two budgets select the same pods.',
      ],
      fix: 'Run more replicas, relax the budget, or keep one budget for each pod.',
    },
  },
  check(budget, context) {
    const { graph, now } = context;
    if (
      budget.deletionTimestamp ||
      isOutdated(budget) ||
      budgetFailureOf(budget)
    )
      return undefined;
    const pods = podsUnder(graph, budget);
    const refusal = falseCondition(budget, 'DisruptionAllowed');
    const since = refusal?.lastTransitionTime ?? budget.creationTimestamp;
    const fault = tooStrict(budget) ?? overlapping(graph, budget);
    if (!fault || !hasLasted(since, BLOCK_GRACE, now)) return undefined;
    const [held] = heldAmong(context, pods);
    const node = held && drainOf(held, context);
    // An operator moves its primary off a cordoned node by itself, and a Job's pods end.
    const isDeliberate =
      budget.owners.some(isCustomKind) ||
      (pods.length > 0 && pods.every(runsToCompletion));
    if (isDeliberate && !held) return undefined;
    return {
      code: 'disruption-budget.blocks-drain',
      severity: 'warning',
      stops: 'nothing',
      subject: budget,

      showsOn: workloadsOfPods(graph, pods),
      ...fault,
      summary: sentences(
        fault.summary,
        held &&
          node &&
          `${titled(held)} cannot leave the cordoned ${named(node)}.`,
      ),
      evidence: conditionFacts(refusal),
      since,
    };
  },
});
