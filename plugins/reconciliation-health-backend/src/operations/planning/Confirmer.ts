import {
  ConflictError,
  CustomErrorBase,
  InputError,
  NotFoundError,
} from '@backstage/errors';
import {
  Approval,
  ApprovalNeed,
  OpenPlan,
  PlanChangedError,
  policyOfJob,
  takesWholeEntity,
  type StartOperationRequest,
} from 'backstage-plugin-reconciliation-health-common';
import type { AuthService } from '@backstage/backend-plugin-api';
import type { Knex } from 'knex';
import { ChangeSignal } from '../../clusters/ChangeSignal';
import { Settings } from '../../config/Settings';
import { Outbox } from '../../notifications/Outbox';
import { iso } from '../../util/iso';
import { approverMessages } from '../reading/approvalMessages';
import { ApprovalStore } from '../store/ApprovalStore';
import { OperationStore } from '../store/OperationStore';
import { PlanStore, StoredPlan } from '../store/PlanStore';
import type { StoredOperation } from '../store/StoredOperation';
import type { ActionAccess } from '../../access/ActionAccess';
import { Mandate } from '../store/StoredOperation';
import type { Admission } from './Admission';
import type { Caller } from '../../access/Caller';
import { isFromCheck } from './PlanChecks';
import { checkAnswer, readReason } from './checkAnswer';
import { lockKeysOf } from './lockKeysOf';
import { newOperation } from './newOperation';
import type { Planner } from './Planner';

class PlanExpiredError extends CustomErrorBase {
  readonly name = 'PlanExpiredError';
  readonly statusCode = 410;
}

interface Confirmed {
  planId: string;
  operation: StoredOperation;
  lockKeys: string[];
  proposal: Mandate['proposal'];
}

/** Turns a confirmed plan into a stored operation, once. Where approval is needed, that only asks for it. */
export class Confirmer {
  private readonly operations: OperationStore;

  constructor(
    private readonly options: {
      access: ActionAccess;
      admission: Admission;
      auth: AuthService;
      changes: Pick<ChangeSignal, 'publish'>;
      db: Knex;
      planner: Planner;
      settings: Settings;
    },
  ) {
    this.operations = new OperationStore(options.db);
  }

  async confirm(
    caller: Caller,
    answer: StartOperationRequest,
  ): Promise<{ operation: StoredOperation; isNew: boolean }> {
    try {
      return { operation: await this.start(caller, answer), isNew: true };
    } catch (error) {
      // The first click of two may get in at any point of the second, and so be the cause of any of its errors.
      const operation = await this.operations.find({ plan_id: answer.planId });
      if (operation?.heading.startedBy !== caller.name) throw error;
      checkAnswer(operation.mandate.plan, answer);
      await this.options.access.assertMayRead(caller, operation.heading);
      return { operation, isNew: false };
    }
  }

  private async start(
    caller: Caller,
    answer: StartOperationRequest,
  ): Promise<StoredOperation> {
    const shown = await this.readPlans(caller, answer);
    const policy = policyOfJob(shown.map(({ plan }) => plan));
    const reason = readReason(answer.reason, policy);
    const job: Confirmed[] = [];
    for (const one of shown)
      job.push(await this.planAgain(caller, one, reason));

    const { approvals } = policy;
    if (approvals.length > 0) return this.ask(caller, job, approvals);
    await this.options.db.transaction(tx => store(tx, job));
    return job[0].operation;
  }

  private async readPlans(
    caller: Caller,
    answer: StartOperationRequest,
  ): Promise<StoredPlan[]> {
    const plans: StoredPlan[] = [];
    for (const id of new Set([answer.planId, ...(answer.together ?? [])])) {
      const shown = await new PlanStore(this.options.db).find(caller.name, id);
      if (!shown)
        throw new NotFoundError(
          'You have no open plan with this id. Plan again.',
        );
      const { plan } = shown;
      if (Date.parse(plan.expiresAt) <= Date.now())
        throw new PlanExpiredError('The plan has expired. Plan again.');
      if (plan.blockers.length > 0)
        throw new ConflictError(
          `The plan is blocked. ${plan.blockers[0].message}`,
        );
      if (!plans.every(other => isOfOneJob(other.plan, plan)))
        throw new InputError(
          'Only plans for the same action on a whole component, each in another cluster, can start together.',
        );
      checkAnswer(plan, answer);
      plans.push(shown);
    }
    return plans;
  }

  private async planAgain(
    caller: Caller,
    shown: StoredPlan,
    reason: string | undefined,
  ): Promise<Confirmed> {
    const { admission, planner } = this.options;
    const { plan } = shown;
    const admitted = await admission.admit(caller, shown.asked);
    // Where another operation is what changed the plan, that is the better answer.
    const fresh = await planner
      .plan(admitted, { needs: shown.needs, stage: 'confirming', reason })
      .finally(() => this.operations.assertFree(lockKeysOf(plan, plan)));
    const { blockers } = fresh.plan;
    const isSame = fresh.fingerprint === shown.fingerprint;
    // The plan stays open, since a check may only object to the reason.
    if (isSame && blockers.length > 0 && blockers.every(isFromCheck))
      throw new ConflictError(
        `Nothing was started. ${blockers
          .map(({ message }) => message)
          .join(' ')}`,
      );
    if (!isSame || blockers.length > 0)
      throw new PlanChangedError(
        await planner.open(caller, admitted, fresh),
        'The cluster or its change policy has changed since the plan was made, so nothing was started. Review the new plan.',
      );
    return {
      planId: plan.id,
      operation: newOperation(caller, admitted, fresh, reason),
      lockKeys: lockKeysOf(plan, fresh.plan),
      proposal: { asked: admitted.asked, stakes: fresh.stakes },
    };
  }

  private async ask(
    caller: Caller,
    job: Confirmed[],
    needs: ApprovalNeed[],
  ): Promise<StoredOperation> {
    const { auth, changes, db, settings } = this.options;
    const { credentials } = caller;
    const now = Date.now();
    const approval: Approval = {
      stage: 'asked',
      operationIds: job.map(({ operation }) => operation.heading.id),
      requestedAt: iso(now),
      expiresAt: iso(now + settings.actions.approvalExpiryMs),
      needs,
      decisions: [],
    };
    const requests = job.map(
      ({ operation: { heading, mandate, ...rest }, ...one }) => ({
        ...one,
        operation: {
          ...rest,
          heading: { ...heading, approval },
          mandate: { ...mandate, proposal: one.proposal },
        },
      }),
    );
    const limited = auth.isPrincipal(credentials, 'user')
      ? await auth.getLimitedUserToken(credentials)
      : undefined;
    const [{ operation }] = requests;
    await db.transaction(async tx => {
      await store(tx, requests);
      await new ApprovalStore(tx).add(approval, limited?.token);
      await new Outbox(tx).add(
        'notifications',
        approverMessages(operation.heading, settings),
        now,
      );
    });
    changes.publish();
    return operation;
  }
}

async function store(tx: Knex, job: readonly Confirmed[]): Promise<void> {
  for (const { planId, operation, lockKeys } of job)
    await new OperationStore(tx).start(planId, operation, lockKeys);
}

function isOfOneJob(a: OpenPlan, b: OpenPlan): boolean {
  return (
    takesWholeEntity(a.action) &&
    a.action === b.action &&
    a.entityRef === b.entityRef &&
    a.cluster !== b.cluster
  );
}
