import {
  ConflictError,
  CustomErrorBase,
  InputError,
  NotFoundError,
} from '@backstage/errors';
import {
  PlanChangedError,
  type StartOperationRequest,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import type { Plan } from 'reconciliation-health-engine';
import { OperationStore } from '../store/OperationStore';
import { PlanStore } from '../store/PlanStore';
import type { StoredOperation } from '../store/StoredOperation';
import type { ActionAccess } from '../../access/ActionAccess';
import type { Admission } from './Admission';
import type { Caller } from '../../access/Caller';
import { lockKeysOf } from './lockKeysOf';
import { newOperation } from './newOperation';
import type { Planner } from './Planner';

class PlanExpiredError extends CustomErrorBase {
  readonly name = 'PlanExpiredError';
  readonly statusCode = 410;
}

/** Turns a confirmed plan into a stored operation, once. */
export class Confirmer {
  private readonly operations: OperationStore;

  constructor(
    private readonly options: {
      access: ActionAccess;
      admission: Admission;
      db: Knex;
      planner: Planner;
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
    const { admission, db, planner } = this.options;
    const shown = await new PlanStore(db).find(caller.name, answer.planId);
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
    checkAnswer(plan, answer);

    const admitted = await admission.admit(caller, shown.asked);
    // Where another operation is what changed the plan, that is the better answer.
    const fresh = await planner
      .plan(admitted, shown.needs)
      .finally(() => this.operations.assertFree(lockKeysOf(plan, plan)));
    if (
      fresh.fingerprint !== shown.fingerprint ||
      fresh.plan.blockers.length > 0
    ) {
      throw new PlanChangedError(
        await planner.open(caller, admitted, fresh),
        'The cluster has changed since the plan was made, so nothing was started. Review the new plan.',
      );
    }

    const operation = newOperation(caller, admitted, fresh);
    await this.operations.start(
      plan.id,
      operation,
      lockKeysOf(plan, fresh.plan),
    );
    return operation;
  }
}

function checkAnswer(
  plan: Plan,
  { confirmation, acknowledged = [] }: StartOperationRequest,
): void {
  const isClick = plan.confirmsByClick && !confirmation;
  if (!isClick && confirmation !== plan.confirmation)
    throw new InputError(
      `The confirmation is wrong. Type \`${plan.confirmation}\`.`,
    );
  const open = plan.unknownEffects.find(
    ({ name }) => !acknowledged.includes(name),
  );
  if (open)
    throw new InputError(
      open.isDependent
        ? `${open.message} Acknowledge that as \`${open.name}\`.`
        : `The effect of \`${open.name}\` is unknown, and has to be acknowledged by that name.`,
    );
}
