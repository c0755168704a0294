import type { OperationState, OperationSummary } from './operations';

/**
 * One environment's need for a second person.
 * @public
 */
export interface ApprovalNeed {
  environment: string;
  /** Entity refs. Left out where any other user who could act may approve. */
  approvers?: string[];
}

/**
 * What the environments that a plan touches ask of whoever confirms it.
 * @public
 */
export interface PlanPolicy {
  environments: string[];
  needsReason: boolean;
  /** With any of these, confirming only asks. */
  approvals: ApprovalNeed[];
}

/** @public */
export interface Decision {
  /** A user's entity ref. */
  by: string;
  at: string;
  verdict: 'approved' | 'rejected';
  /** Those for which they could decide. */
  environments: string[];
  note?: string;
}

/**
 * A request for approval. The operations of one job share it, and start or end together.
 * @public
 */
export interface Approval {
  /** `approved`: it has every approval, and starts when its requester, whose sign-in had expired, says so. */
  stage: 'asked' | 'approved' | 'started';
  operationIds: string[];
  requestedAt: string;
  expiresAt: string;
  needs: ApprovalNeed[];
  decisions: Decision[];
}

/**
 * The body of `POST /operations/:id/approve` and `/reject`.
 * @public
 */
export interface DecisionRequest {
  note?: string;
}

/**
 * What the reader may do with an operation that needed approval.
 * @public
 */
export interface ReaderRights {
  mayCancel: boolean;
  isRequester: boolean;
  /** The environments for which they may decide. */
  decidesFor: string[];
  /** Set where there is none. */
  whyNotDecide?: string;
}

/**
 * A freeze that holds an operation before its first destructive step.
 * @public
 */
export interface Hold {
  environment: string;
  why: string;
  until: string;
}

/**
 * Whether it has yet to end.
 * @public
 */
export function isOpen({ state }: { state: OperationState }): boolean {
  return state === 'running' || state === 'awaiting-approval';
}

/**
 * False for a request that has not been carried out, and so has written nothing.
 * @public
 */
export function hasStarted({
  approval,
}: Pick<OperationSummary, 'approval'>): boolean {
  return !approval || approval.stage === 'started';
}

/**
 * The needs that no approval has met yet.
 * @public
 */
export function unmetNeedsOf({
  needs,
  decisions,
}: Pick<Approval, 'needs' | 'decisions'>): ApprovalNeed[] {
  return needs.filter(
    ({ environment }) =>
      !decisions.some(
        ({ verdict, environments }) =>
          verdict === 'approved' && environments.includes(environment),
      ),
  );
}

/**
 * What a job's plans ask for together.
 * @public
 */
export function policyOfJob(
  plans: readonly { policy?: PlanPolicy }[],
): PlanPolicy {
  const policies = plans.flatMap(({ policy }) => policy ?? []);
  const approvals = policies.flatMap(policy => policy.approvals);
  return {
    environments: [...new Set(policies.flatMap(policy => policy.environments))],
    needsReason: policies.some(policy => policy.needsReason),
    approvals: [
      ...new Map(approvals.map(need => [need.environment, need])).values(),
    ],
  };
}

/**
 * Says whose approval it takes, as a sentence with names between backticks.
 * @public
 */
export function describeNeed({ environment, approvers }: ApprovalNeed): string {
  const who =
    approvers?.map(ref => `\`${ref}\``).join(' or ') ??
    'another user who could do it';
  return `Environment \`${environment}\` needs the approval of ${who}.`;
}
