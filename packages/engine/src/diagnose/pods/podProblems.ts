import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named, titled } from '../../cluster/kinds/named';
import { Pod, runsToCompletion } from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';
import { sentences } from '../../model/util/wording';
import { changeBehind } from '../impact/changeBehind';
import { impactOn, isServing } from '../impact/impactOn';
import type { Problem } from '../rule/Problem';
import { curesFor } from './curesFor';
import { outdatedTemplate } from './outdatedTemplate';
import type { PodTrouble } from './PodTrouble';

/** An operator may run its replicas as bare pods. */
function operatorOf(
  graph: ClusterGraph,
  workload: ClusterObject,
): ClusterObject | undefined {
  return Pod.is(workload) && !runsToCompletion(workload)
    ? graph.sourcesOf(workload, 'owns').find(isCustomKind)
    : undefined;
}

/** Puts a pod's trouble in terms of its workload, which outlives the pod. */
export function podProblems<Code extends string>(
  context: RuleContext,
  pod: Pod,
  trouble: PodTrouble<Code>,
): Problem<Code>[] {
  const { graph } = context;
  const {
    predicate,
    sharedCause,
    chain = [],
    evidence = [],
    ...rest
  } = trouble;
  const path = workloadPathTo(graph, pod);
  const [workload, ...below] = path;
  const cause = sharedCause ?? (operatorOf(graph, workload) ?? workload).key;
  if (trouble.recovering)
    return [
      {
        ...rest,
        severity: 'warning',
        subject: workload,
        chain: below,
        involves: below,
        cause,
        evidence,
        summary: `${titled(workload)} ${predicate}`,
      },
    ];
  const outdated = outdatedTemplate(path);
  const { severity, impact } = impactOn(workload, context);
  const change = changeBehind(
    trouble.waitsOn || trouble.code === 'pod.multi-attach'
      ? undefined
      : path.at(-2),
    context,
  );
  const problem: Problem<Code> = {
    ...rest,
    severity,
    impact: isServing(pod, context) ? undefined : impact,
    subject: workload,
    chain: [...below, ...chain],
    involves: below,
    cause,
    summary: sentences(`${titled(workload)} ${predicate}`, change.sentence),
    evidence: [
      ...evidence,
      ...(change.evidence ?? []),
      ...(outdated?.evidence ?? []),
    ],
    advice: sentences(trouble.advice, change.advice, outdated?.advice),
    actions: trouble.waitsOn
      ? []
      : curesFor(
          { code: trouble.code, pod, workload },
          change.actions ?? [],
          context,
        ),
  };
  if (!trouble.waitsOn) return [problem];

  // Only subjects stay in the chain of a folded finding, so each step down to the pod becomes one.
  return [
    { ...problem, subject: pod, chain, involves: [] },
    ...below.map(
      (child, index): Problem<Code> => ({
        code: trouble.code,
        severity: 'warning',
        role: 'echo',
        subject: path[index],
        waitsOn: [child],
        summary: `${titled(path[index])} waits for ${named(child)}.`,
        advice: trouble.advice,
      }),
    ),
  ];
}
