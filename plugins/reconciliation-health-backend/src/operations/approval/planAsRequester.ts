import type {
  AuthService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { ConflictError, isError } from '@backstage/errors';
import { Caller, identifyUser } from '../../access/Caller';
import { Settings } from '../../config/Settings';
import type { Admission } from '../planning/Admission';
import { FreshPlan, Planner } from '../planning/Planner';
import { lockKeysOf } from '../planning/lockKeysOf';
import { newOperation } from '../planning/newOperation';
import { OpenRequest } from '../store/ApprovalStore';
import { StoredOperation } from '../store/StoredOperation';

export interface PlanningServices {
  admission: Admission;
  auth: AuthService;
  planner: Planner;
  settings: Settings;
  userInfo: UserInfoService;
}

/** What the request would be if it started now. */
export interface Replanned {
  operation: StoredOperation;
  lockKeys: string[];
  /** What it would do beyond the plan that was asked for, each to follow "It would". */
  additions: string[];
}

const MAX_NAMED = 5;

function mayNoLongerAct(name: string, why: string): Error {
  return new ConflictError(
    `\`${name}\` may no longer do this, so nothing was started. ${why}`,
  );
}

/** Nothing once their sign-in has expired: Backstage's permission policy can be asked only with a user's own token. */
export async function requesterOf(
  services: PlanningServices,
  { operations: [{ heading }], requesterToken }: OpenRequest,
): Promise<Caller | undefined> {
  const { auth, settings } = services;
  const name = heading.startedBy;
  if (!requesterToken) {
    if (!settings.actions.servicePrincipals.includes(name))
      throw mayNoLongerAct(name, 'It is not among the `servicePrincipals`.');
    return {
      credentials: await auth.getOwnServiceCredentials(),
      name,
      ownershipRefs: [],
      isAdmin: true,
    };
  }
  const credentials = await auth
    .authenticate(requesterToken, { allowLimitedAccess: true })
    .catch(() => undefined);
  return credentials && identifyUser(services, credentials);
}

function additionsTo(
  { heading, mandate }: StoredOperation,
  { plan, stakes }: FreshPlan,
): string[] {
  const asked = mandate.proposal?.stakes ?? {};
  const needs =
    heading.approval?.needs.map(({ environment }) => environment) ?? [];
  return [
    ...Object.entries(stakes).flatMap(([key, words]) =>
      Object.hasOwn(asked, key) ? [] : [words],
    ),
    ...(plan.policy?.approvals ?? [])
      .filter(({ environment }) => !needs.includes(environment))
      .map(
        ({ environment }) => `need approval for environment \`${environment}\``,
      ),
    ...(plan.policy?.needsReason && !heading.reason ? ['need a reason'] : []),
  ];
}

export function describeAdditions(
  job: readonly Replanned[],
): string | undefined {
  const all = [...new Set(job.flatMap(({ additions }) => additions))];
  const more =
    all.length > MAX_NAMED ? `, and ${all.length - MAX_NAMED} more` : '';
  return all.length > 0
    ? `It would now also ${all.slice(0, MAX_NAMED).join(', ')}${more}.`
    : undefined;
}

/** Takes the same way as their confirmation would now: the permission, the consent, fresh reads and the change policy. */
export async function planAsRequester(
  { admission, planner }: PlanningServices,
  requester: Caller,
  request: StoredOperation,
): Promise<Replanned> {
  const { heading, mandate } = request;
  if (!mandate.proposal) throw new ConflictError('It has started meanwhile.');
  const { id, reason } = heading;
  try {
    const admitted = await admission.admit(requester, mandate.proposal.asked);
    const fresh = await planner.plan(admitted, {
      needs: mandate.needs,
      stage: 'approving',
      reason,
    });
    const [blocker] = fresh.plan.blockers;
    if (blocker)
      throw new ConflictError(
        `The plan is blocked now, so nothing was started and the request stays open. ${blocker.message}`,
      );
    const operation = newOperation(requester, admitted, fresh, reason);
    return {
      operation: {
        ...operation,
        heading: { ...operation.heading, id, approval: heading.approval },
      },
      lockKeys: lockKeysOf(admitted.asked, fresh.plan),
      additions: additionsTo(request, fresh),
    };
  } catch (cause) {
    if (!isError(cause)) throw cause;
    const { name, message } = cause;
    if (name !== 'NotAllowedError' && name !== 'NotFoundError') throw cause;
    throw mayNoLongerAct(requester.name, `They would be told: ${message}`);
  }
}
