import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { podsOf, workloadPathTo } from '../../cluster/graph/workloadLinks';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { titled } from '../../cluster/kinds/named';
import { classifyJob } from '../../cluster/kinds/workloads/classifyJob';
import { DaemonSet } from '../../cluster/kinds/workloads/DaemonSet';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { isManagedElsewhere, Job } from '../../cluster/kinds/workloads/Job';
import { isFinishedPod, type Pod } from '../../cluster/kinds/workloads/Pod';
import {
  type Templated,
  templatedKinds,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { isOutdated, trueCondition } from '../../model/util/conditions';
import {
  hasCome,
  isOlder,
  isYounger,
  MINUTE,
  timeOf,
} from '../../model/util/time';
import { sentences } from '../../model/util/wording';
import { changeBehind } from '../impact/changeBehind';
import { impactOn } from '../impact/impactOn';
import { outdatedTemplate } from '../pods/outdatedTemplate';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { type Refusal, refusalIn, refusalOfSpec } from './whyRefused';

/** A prerequisite may be applied just after the workload. */
const REFUSAL_GRACE = MINUTE;
/** A workload that has some pods may be waiting for its old ones to free a quota. */
const SHORTFALL_GRACE = 5 * MINUTE;
const SILENCE_GRACE = 5 * MINUTE;

/** The newest refusal, unless the controller has created something since. */
export function standingRefusalOf(
  graph: ClusterGraph,
  owner: ClusterObject,
  lastCreated: number,
): { message?: string; since?: string } | undefined {
  const condition = trueCondition(owner, 'ReplicaFailure');
  if (condition?.message)
    return { message: condition.message, since: condition.lastTransitionTime };
  const events = graph
    .eventsOf(owner)
    .map(({ spec }) => spec)
    .filter(
      ({ reason, lastSeen }) =>
        reason === 'FailedCreate' &&
        (!lastSeen || timeOf(lastSeen) >= lastCreated),
    );
  return (
    events[0] && { message: events[0].message, since: events.at(-1)?.firstSeen }
  );
}

function podCounts(
  workload: Templated,
  pods: Pod[],
  { graph, now }: RuleContext,
): { has: number; wants: number } | undefined {
  const live = pods.filter(pod => !isFinishedPod(pod)).length;
  if (Job.is(workload)) {
    const { phase } = classifyJob(workload, pods, now);
    if (
      !['never-started', 'running', 'retrying'].includes(phase) ||
      isManagedElsewhere(workload)
    )
      return undefined;
    const { parallelism = 1, completions } = workload.spec;
    const { active = 0, succeeded = 0 } = workload.status;
    const remaining =
      completions === undefined
        ? Number(!succeeded) * parallelism
        : completions - succeeded;
    return {
      has: Math.max(live, active),
      wants: Math.min(parallelism, remaining),
    };
  }
  if (DaemonSet.is(workload)) {
    const { numberReady = 0, desiredNumberScheduled = 1 } = workload.status;
    return { has: Math.max(live, numberReady), wants: desiredNumberScheduled };
  }
  const has = Math.max(live, workload.status.replicas ?? 0);
  if (!Deployment.is(workload))
    return { has, wants: workload.spec.replicas ?? 1 };
  // Its ReplicaSets speak for it, if they were read.
  if (graph.targetsOf(workload, 'owns').length > 0 || workload.spec.paused)
    return undefined;
  return {
    has,
    wants: trueCondition(workload, 'ReplicaFailure')
      ? has + 1
      : workload.spec.replicas ?? 1,
  };
}

function unexplained(graph: ClusterGraph, job: Job): Refusal {
  return {
    clause: 'no event is left to say why',
    evidence: fact(
      'Pod Security level of the namespace',
      graph.get(Namespace, undefined, job.namespace)?.labels[
        'pod-security.kubernetes.io/enforce'
      ],
    ),
    advice:
      'Check that its service account exists, then quota, Pod Security and admission webhooks. Creating its pod with `--dry-run=server` shows a refusal. If there is none, check the controller manager.',
  };
}

const EARLY_HOOK_ADVICE =
  'It is a hook that runs before all else is applied, so what it needs must be an earlier hook too.';

function isEarlyHook({ annotations }: ClusterObject): boolean {
  return /PreSync|pre-install/.test(
    `${annotations['argocd.argoproj.io/hook']} ${annotations['helm.sh/hook']}`,
  );
}

export const noPodCreated = defineRule({
  id: 'no-pod-created',
  kinds: templatedKinds,
  entries: {
    'workload.pod-not-created': {
      title: 'No pod is created',
      meaning:
        'The API server has refused the workload’s new pods for a minute, or for 5 minutes if it still has other pods. A Job that has had no pod for 5 minutes is reported even if no reason is known.',
      causes: [
        'The service account is missing.',
        'A quota is used up.',
        'Pod Security or an admission webhook refuses the pod.',
      ],
      fix: 'Fix the reason for the refusal. The controller then tries again by itself. Adding nodes does not help.',
    },
  },
  check(workload, context) {
    const { graph, now } = context;
    if (workload.deletionTimestamp || isOutdated(workload)) return undefined;
    const pods = podsOf(graph, workload);
    const counts = podCounts(workload, pods, context);
    if (!counts || counts.has >= counts.wants) return undefined;

    const lastCreated = pods.reduce(
      (last, pod) => Math.max(last, timeOf(pod.creationTimestamp)),
      0,
    );
    const said = standingRefusalOf(graph, workload, lastCreated);
    const since =
      said?.since ??
      (Job.is(workload) ? workload.status.startTime : undefined) ??
      workload.creationTimestamp;
    const grace = counts.has > 0 ? SHORTFALL_GRACE : REFUSAL_GRACE;
    if (isYounger(since, grace, now) || !hasCome(lastCreated + grace, now))
      return undefined;

    const place = { graph, namespace: workload.namespace };
    let refusal = said?.message ? refusalIn(place, said.message) : undefined;
    // A StatefulSet creates its pods in turn, so a shortfall behind a pod that is not ready is no refusal.
    if (pods.every(pod => isFinishedPod(pod) || trueCondition(pod, 'Ready')))
      refusal ??= refusalOfSpec(place, workload.spec.template?.spec ?? {});
    if (
      Job.is(workload) &&
      !said &&
      pods.length + counts.has === 0 &&
      classifyJob(workload, [], now).phase === 'never-started' &&
      isOlder(since, SILENCE_GRACE, now)
    )
      refusal ??= unexplained(graph, workload);
    if (!refusal) return undefined;

    const path = workloadPathTo(graph, workload);
    const [subject, ...below] = path;
    const change = changeBehind(
      refusal.waitsOn ? undefined : workload,
      context,
    );
    return {
      code: 'workload.pod-not-created',
      ...impactOn(subject, context),
      subject,
      waitsOn: refusal.waitsOn,
      keepsChain: true,
      chain: [...below, ...(refusal.chain ?? [])],
      involves: below,
      cause: refusal.cause,
      title: refusal.title,
      summary: sentences(
        `${titled(subject)} ${
          counts.has > 0 ? 'cannot create all its pods' : 'gets no pod created'
        }: ${refusal.clause}.`,
        change.sentence,
      ),
      evidence: [
        ...fact('FailedCreate', said?.message),
        ...(refusal.evidence ?? []),
        ...(change.evidence ?? []),
      ],
      advice: sentences(
        refusal.advice,
        isEarlyHook(workload) && EARLY_HOOK_ADVICE,
        outdatedTemplate(path)?.advice,
      ),
      since,
    };
  },
});
