import { ConflictError, isError } from '@backstage/errors';
import {
  PlanChangedError,
  type Operation,
  whyNotTogether,
} from 'backstage-plugin-reconciliation-health-common';
import { type Session, TaskCancelledError } from '../access/Session';
import { describePlan } from '../text/describePlan';
import { cancelOperations } from './cancelOperations';
import { type Answer, checkAnswer } from './checkAnswer';
import { type CheckedPlan, toCheckedPlan } from './CheckedPlan';
import { Following, followOperations } from './followOperations';
import { makePlans, type Request } from './makePlans';
import { planAgain } from './planAgain';

export interface Run extends Following {
  request: Request;
  /** Start in every cluster at once, and not in each after the one before has succeeded. */
  together?: boolean;

  /** The code of a blocker that does not fail a dry run. */
  expectedInDryRun?: string;
}

/** Plans in every cluster, checks the user's answer against all the plans, then runs them. A dry run starts none. */
export async function runOperations(
  session: Session,
  run: Run,
): Promise<Operation[]> {
  if (session.step.isDryRun) {
    const plans = await makePlans(session, run.request);
    checkAnswer(
      plans.map(plan => ({
        ...plan,
        blockers: plan.blockers.filter(
          one => one.code !== run.expectedInDryRun,
        ),
      })),
      run.answer,
    );
    session.logger.info('This is a dry run, so nothing is started.');
    return [];
  }

  // The iterations of an `each` share their checkpoints, so the key holds the request.
  const plans = await session.step.checkpoint({
    key: `plans ${JSON.stringify(run.request)}`,
    fn: async () => {
      const made = await makePlans(session, run.request);
      checkAnswer(made, run.answer);
      const overlap = run.together && whyNotTogether(made);
      if (overlap) throw new ConflictError(overlap);
      return made.map(plan => ({
        ...toCheckedPlan(plan),
        ...(run.request.options?.unregister &&
          !plan.options?.unregister && { defersUnregister: true }),
      }));
    },
  });
  const started: string[] = [];
  let operations: Operation[] = [];
  try {
    // One request, so that no cluster begins while another awaits approval.
    if (
      plans.length > 1 &&
      plans.some(one => one.needsApproval) &&
      !plans.some(one => one.defersUnregister)
    ) {
      started.push(...(await askTogether(session, plans, run.answer)));
      return await followOperations(session, started, run);
    }
    for (const plan of plans) {
      const isLast = plan === plans[plans.length - 1];
      started.push(
        await startOrCallOff(session, plan, run, {
          isLast,
          isOnly: plans.length === 1 && !plan.defersUnregister,
          started,
        }),
      );
      if (isLast || !run.together)
        operations = await followOperations(session, started, run, isLast);
    }
  } catch (error) {
    if (error instanceof TaskCancelledError)
      await cancelOperations(session, started);
    throw error;
  }
  return operations;
}

async function askTogether(
  session: Session,
  [first, ...others]: CheckedPlan[],
  answer: Answer,
): Promise<string[]> {
  const id = await start(
    session,
    first.id,
    answer,
    others.map(one => one.id),
  );
  const { approval } = await session.call((client, options) =>
    client.getOperation(id, options),
  );
  return approval?.operationIds ?? [id];
}

/** Where one cluster refuses, what runs in the others is called off. */
async function startOrCallOff(
  session: Session,
  plan: CheckedPlan,
  run: Run,
  {
    isLast,
    isOnly,
    started,
  }: { isLast: boolean; isOnly: boolean; started: string[] },
): Promise<string> {
  session.assertNotCancelled();
  try {
    return isOnly
      ? await start(session, plan.id, run.answer)
      : await startInTurn(session, plan, run, isLast);
  } catch (error) {
    await cancelOperations(session, started);
    if (!(error instanceof PlanChangedError)) throw error;
    session.logger.info(describePlan(error.plan));
    throw new ConflictError(
      `Cluster ${plan.cluster} has changed since the plan was made, so nothing was started there. ` +
        'Review the new plan in the log, and run the template again.',
    );
  }
}

/** While other clusters have their turn, a plan can expire or make way for the user's newer ones. */
async function startInTurn(
  session: Session,
  plan: CheckedPlan,
  { request, answer }: Run,
  isLast: boolean,
): Promise<string> {
  const unregister = (isLast && request.options?.unregister) || undefined;
  const options = { ...request.options, unregister };
  let isJustMade = false;
  const replace = (key: string) =>
    session.step.checkpoint({
      key,
      fn: () => {
        isJustMade = true;
        return planAgain(session, plan, { ...request, options });
      },
    });

  // The backend plans to unregister only once the other clusters are done.
  let planId = unregister ? await replace(`unregister ${plan.id}`) : plan.id;
  for (;;) {
    try {
      return await start(session, planId, answer);
    } catch (error) {
      if (isJustMade || !isClosedPlan(error)) throw error;
      planId = await replace(`replace ${planId}`);
    }
  }
}

function isClosedPlan(error: unknown): boolean {
  return (
    isError(error) && (error.statusCode === 404 || error.statusCode === 410)
  );
}

/** A plan starts one operation however often it is confirmed, which covers a crash before the checkpoint is saved. */
function start(
  session: Session,
  planId: string,
  { confirmation, acknowledged, reason }: Answer,
  together?: string[],
): Promise<string> {
  return session.step.checkpoint({
    key: `operation ${planId}`,
    fn: async () => {
      const { id, cluster, state } = await session.call((client, options) =>
        client.startOperation(
          { planId, confirmation, acknowledged, reason, together },
          options,
        ),
      );
      session.logger.info(
        `[${cluster}] ${
          state === 'awaiting-approval' ? 'Asked for' : 'Started'
        } operation ${id}.`,
      );
      return id;
    },
  });
}
