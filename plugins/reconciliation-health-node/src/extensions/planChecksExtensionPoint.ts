import { createExtensionPoint } from '@backstage/backend-plugin-api';
import type { Plan } from 'reconciliation-health-engine';

/** @public */
export interface PlanToCheck {
  /** A copy, without its dependents. It may be blocked already, and then has no steps. */
  plan: Plan;
  /** Left out for an action on retained data. */
  entityRef?: string;
  cluster: string;
  /** The configured ones that it touches. */
  environments: string[];
  /** A user's entity ref, or a service's subject. */
  requester: string;
  /** A plan is checked when it is shown, when it is confirmed, and at each approval. */
  stage: 'planning' | 'confirming' | 'approving';
  /** Never set while `planning`. */
  reason?: string;
  /** Fires when the time for the check is up. */
  signal: AbortSignal;
}

/**
 * Sentences for the user, with names between backticks.
 * @public
 */
export interface CheckResult {
  blockers?: string[];
  warnings?: string[];
}

/** @public */
export interface PlanCheck {
  id: string;
  /** One that throws, takes too long or answers with anything else blocks the plan. */
  check(subject: PlanToCheck): Promise<CheckResult>;
}

/** @public */
export interface PlanChecksExtensionPoint {
  /** Throws if the check's id is taken. */
  addCheck(check: PlanCheck): void;
}

/**
 * Lets a backend module add a blocker or a warning to any plan. It cannot take one away.
 * @public
 */
export const planChecksExtensionPoint =
  createExtensionPoint<PlanChecksExtensionPoint>({
    id: 'reconciliation-health.plan-checks',
  });
