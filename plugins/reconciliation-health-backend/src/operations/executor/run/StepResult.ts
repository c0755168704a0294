import {
  ClusterRequestError,
  PreconditionFailed,
} from 'backstage-plugin-reconciliation-health-node';
import type { PlanNote } from 'reconciliation-health-engine';

export interface StepResult {
  state: 'done' | 'failed' | 'skipped' | 'unknown';
  detail: string;
}

export const done = (detail: string): StepResult => ({ state: 'done', detail });
export const failed = (detail: string): StepResult => ({
  state: 'failed',
  detail,
});
export const unknown = (detail: string): StepResult => ({
  state: 'unknown',
  detail,
});
export const skipped = (detail: string): StepResult => ({
  state: 'skipped',
  detail,
});

export function reasonsOf(blockers: readonly PlanNote[]): string {
  return [...new Set(blockers.map(({ message }) => message))].join(' ');
}

/** A disruption budget answers as a throttled server does. Only its words tell them apart. */
function isBudgetRefusal(error: ClusterRequestError): boolean {
  return (
    [429, 500].includes(error.status ?? 0) &&
    /disruption ?budget/i.test(error.message)
  );
}

/** The server understood the write and said no, as RBAC, validation and admission do. */
export function isRefusal(error: unknown): error is ClusterRequestError {
  return (
    error instanceof ClusterRequestError &&
    ([400, 403, 405, 413, 415, 422].includes(error.status ?? 0) ||
      isBudgetRefusal(error))
  );
}

/** Nothing was written, and sending the same again would not help. */
export function isFinal(error: unknown): error is Error {
  return isRefusal(error) || error instanceof PreconditionFailed;
}

/** The server, or a gateway in front of it, may still be at work on the write. */
export function isUnanswered(error: unknown): boolean {
  return (
    error instanceof ClusterRequestError &&
    (error.status ?? 500) >= 500 &&
    !isBudgetRefusal(error)
  );
}

/** For a write's `catch`. */
export function failIfRefused(error: unknown): StepResult {
  if (isRefusal(error)) return failed(error.message);
  throw error;
}
