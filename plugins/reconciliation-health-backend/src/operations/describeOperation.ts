import type {
  Operation,
  OperationSummary,
} from 'backstage-plugin-reconciliation-health-common';
import type { OperationHead, StoredOperation } from './StoredOperation';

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
    target,
    startedBy,
    startedAt,
    cancelledBy,
    state: 'running',
    ...conclusion,
  };
}

export function describeOperation(operation: StoredOperation): Operation {
  const { mandate, progress, notCancellable } = operation;
  const { plan, acknowledged } = mandate;
  return {
    ...summarizeOperation(operation),
    steps: plan.steps.map(({ verb, ref, why }, index) => {
      const { state, detail, startedAt, endedAt } = progress.steps[index];
      return { verb, ref, why, state, detail, startedAt, endedAt };
    }),
    removes: plan.removes,
    volumes: plan.volumes,
    warnings: [...progress.alarms, ...plan.warnings],
    acknowledged,
    saved: progress.saved,
    findings: progress.findings,
    notCancellable,
  };
}
