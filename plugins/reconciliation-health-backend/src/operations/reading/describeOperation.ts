import {
  clustersOfStep,
  type Operation,
  type OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import { Dependent, withDependents } from 'reconciliation-health-engine';
import type { OperationDetails } from '../../access/ViewFilter';
import { derive, type Visible } from '../../access/Visible';
import { stateOf } from '../store/OperationStore';
import type { OperationHead, StoredOperation } from '../store/StoredOperation';
import { acknowledgedIn } from '../store/auditFacts';
import { trialEndOf } from './brokenDependents';
import { describeMembers } from './describeMembers';

// Fields are named one by one, so that nothing else that is stored can reach an answer.

export function summarizeOperation({
  heading,
  cancelledBy,
  conclusion,
}: OperationHead): OperationSummary {
  const { id, action, entityRef, cluster, target, startedBy, startedAt } =
    heading;
  return {
    id,
    action,
    entityRef,
    cluster,
    otherClusters: heading.otherClusters,
    target,
    origin: heading.origin,
    part: heading.part,
    startedBy,
    startedAt,
    reason: heading.reason,
    environments: heading.environments,
    approval: heading.approval,
    cancelledBy,
    state: stateOf({ heading }),
    ...conclusion,
  };
}

/** Its findings and saved logs come from `details`, never from what is stored. */
export function describeOperation(
  operation: StoredOperation,
  details: Visible<OperationDetails>,
  broken: readonly Dependent[] = [],
): Visible<Operation> {
  return derive(details, shown => ({
    ...describe(operation, shown),
    trial: describeTrial(operation, shown, broken),
  }));
}

function describeTrial(
  operation: StoredOperation,
  { dependents }: OperationDetails,
  broken: readonly Dependent[],
): Operation['trial'] {
  const endsAt = trialEndOf(operation);
  const names = broken
    .map(({ name }) => name)
    .filter(name => dependents?.items.some(one => one.name === name));
  return endsAt
    ? { endsAt, broken: names, hiddenBroken: broken.length - names.length }
    : undefined;
}

function describe(
  operation: StoredOperation,
  { findings, saved, dependents, rights }: OperationDetails,
): Operation {
  const { heading, mandate, progress, notCancellable } = operation;
  const { plan, proposal } = mandate;
  const current =
    plan.steps[progress.steps.findIndex(({ state }) => state === 'running')];
  const places = plan.steps.map(step => clustersOfStep(step, heading.cluster));
  const isSpread = places.flat().some(name => name !== heading.cluster);
  return {
    ...summarizeOperation(operation),
    steps: plan.steps.map(({ verb, ref, cluster, why, phase }, index) => {
      const { state, startedAt, endedAt, attempts, restored } =
        progress.steps[index];
      const detail =
        (state === 'done' && restored?.detail) || progress.steps[index].detail;
      return {
        verb,
        ref,
        cluster,
        clusters: isSpread ? places[index] : undefined,
        why,
        phase,
        state,
        detail,
        startedAt,
        endedAt,
        attempts,
      };
    }),
    removes: plan.removes,
    volumes: [...plan.volumes, ...(progress.volumes ?? [])],
    warnings: [...progress.alarms, ...plan.warnings],
    acknowledged: acknowledgedIn(mandate, dependents),
    saved,
    dependents,
    // These are about its own steps, which the caller sees anyway.
    findings: [...(progress.unfinished ?? []), ...findings],
    notCancellable,
    ifCancelled: current?.verb === 'wait' ? current.ifCancelled : undefined,
    changes: plan.changes,
    claimManifest: plan.claimManifest,
    entityReturnsFrom: mandate.unregister?.returnsFrom,
    component: plan.component,
    members: proposal ? undefined : describeMembers(operation, findings),
    requested: proposal && {
      plan: withDependents(plan, dependents),
      options: proposal.asked.options,
    },
    heldBy:
      operation.conclusion || operation.cancelledBy
        ? undefined
        : progress.heldBy,
    rights,
  };
}
