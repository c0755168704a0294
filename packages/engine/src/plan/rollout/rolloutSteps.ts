import type { Revision } from '../../cluster/changes/revisionsOf';
import { named } from '../../cluster/kinds/named';
import { isReadyPod, Pod } from '../../cluster/kinds/workloads/Pod';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import {
  isTemplated,
  type Rolling,
  strategyOf,
  wantedPodsOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { formatLabels } from '../../model/util/wording';
import { Draft, type DraftStep } from '../draft/Draft';
import type { DeleteStep, WaitStep } from '../draft/Plan';
import { whyBudgetRefuses } from './whyBudgetRefuses';

/** Long enough to see a program fail at its start, or Argo CD's first self-heal. */
const SETTLE_SECONDS = 10;

/** Kubernetes' own default for a rollout that makes no progress. */
const BASE_SECONDS = 600;
const SECONDS_PER_POD = 60;

/** Narrows a list to the workload's pods and revisions. What else it lets through is told apart by its owner. */
export function selectorOf(workload: ClusterObject): string {
  const labels =
    isTemplated(workload) && 'selector' in workload.spec
      ? workload.spec.selector?.matchLabels
      : undefined;
  return formatLabels(labels ?? {}).replaceAll(' ', '');
}

export function patienceFor(pods: number): number {
  return BASE_SECONDS + pods * SECONDS_PER_POD;
}

export function waitUntilRolledOut(
  workload: Rolling,
  from?: Revision,
  to?: Revision,
): WaitStep {
  return {
    verb: 'wait',
    ref: toRef(workload),
    why: `Wait until all pods of ${named(
      workload,
    )} are new and have been ready for ${SETTLE_SECONDS} seconds.`,
    until: {
      type: 'rolled-out',
      selector: selectorOf(workload),
      ...(from && { from: toRef(from.holder) }),
      ...(to && { to: toRef(to.holder) }),
    },
    settleSeconds: SETTLE_SECONDS,
    timeoutSeconds: patienceFor(wantedPodsOf(workload)),
    reserves: true,
    ifCancelled: `The rollout of ${named(workload)} goes on.`,
  };
}

export function evictStep(pod: Pod, why: string): DeleteStep {
  return {
    verb: 'delete',
    ref: toRef(pod),
    why,
    propagation: 'Background',
    evicts: true,
    saveLogsOf: [toRef(pod)],
  };
}

/** A StatefulSet waits for a pod that is not ready, even once that pod's template is no longer wanted. */
export function unstickSteps(
  draft: Draft,
  workload: Rolling,
  pods: readonly Pod[],
): DraftStep[] {
  const stuck = StatefulSet.is(workload)
    ? pods.filter(pod => !isReadyPod(pod) && !isBelowPartition(workload, pod))
    : [];
  if (stuck.length === 0) return [];
  for (const pod of stuck) {
    const refusal = whyBudgetRefuses(draft, pod);
    if (refusal)
      draft.warn(
        'budget-refuses',
        `${refusal} The rollout cannot go on until that pod has gone.`,
        pod,
      );
  }
  return [
    {
      verb: 'wait',
      ref: toRef(workload),
      why: `Wait until the controller of ${named(workload)} has seen that.`,
      until: { type: 'observed' },
      timeoutSeconds: BASE_SECONDS,
    },
    ...stuck.map(pod => ({
      ...evictStep(
        pod,
        `Save the log tail of ${named(
          pod,
        )}, then evict it: the StatefulSet would wait for it for ever.`,
      ),
      optional: true,
    })),
  ];
}

export function isBelowPartition(workload: Rolling, { name }: Pod): boolean {
  return (
    Number(/\d+$/.exec(name)?.[0]) <
    (strategyOf(workload).rollingUpdate?.partition ?? 0)
  );
}
