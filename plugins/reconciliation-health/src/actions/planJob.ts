import {
  CreatePlanRequest,
  OpenPlan,
  Operation,
  Plan,
  plansOfJob,
  policyOfJob,
  StartOperationRequest,
  UnknownEffect,
  whyNotTogether,
} from 'backstage-plugin-reconciliation-health-common';
import { describeError } from '../api/describeError';
import { ReconciliationHealthApi } from '../api/reconciliationHealthApiRef';

/** One plan for each cluster that has work of its own. */
export async function planJob(
  api: ReconciliationHealthApi,
  clusters: readonly string[],
  request: Omit<CreatePlanRequest, 'cluster'>,
): Promise<OpenPlan[]> {
  const plans = plansOfJob(
    await Promise.all(
      clusters.map(cluster => api.createPlan({ ...request, cluster })),
    ),
  );
  const obstacle = whyNotTogether(plans);
  if (obstacle) throw new Error(obstacle);
  return plans;
}

/** Each name once, since one acknowledgement serves all the plans. */
export function effectsOf(
  plans: readonly Plan[],
  { withFinalize = false } = {},
): UnknownEffect[] {
  const effects = plans.flatMap(({ unknownEffects, finalizeEffects = [] }) => [
    ...unknownEffects,
    ...(withFinalize ? finalizeEffects : []),
  ]);
  return [...new Map(effects.map(effect => [effect.name, effect])).values()];
}

/** Starts all the plans. Where one is refused, the others are called off: a change in Git may be meant for them all. */
export async function startJob(
  api: ReconciliationHealthApi,
  plans: readonly OpenPlan[],
  consent: Omit<StartOperationRequest, 'planId'>,
): Promise<Operation[]> {
  const [first, ...others] = plans;
  // One request, so that no cluster begins while another awaits approval.
  if (policyOfJob(plans).approvals.length > 0)
    return [
      await api.startOperation({
        planId: first.id,
        together: others.map(({ id }) => id),
        ...consent,
      }),
    ];

  const answers = await Promise.allSettled(
    plans.map(({ id }) => api.startOperation({ planId: id, ...consent })),
  );
  const started = answers.flatMap(answer =>
    answer.status === 'fulfilled' ? [answer.value] : [],
  );
  const at = answers.findIndex(({ status }) => status === 'rejected');
  const refused = answers[at];
  if (refused?.status !== 'rejected') return started;
  if (plans.length === 1) throw refused.reason;

  const cancelled = await Promise.allSettled(
    started.map(({ id }) => api.cancelOperation(id)),
  );
  throw new Error(
    [
      `It did not start in cluster \`${plans[at].cluster}\`: ${describeError(
        refused.reason,
      )}`,
      ...started.map(({ cluster }, index) =>
        cancelled[index].status === 'fulfilled'
          ? `In \`${cluster}\` it is being cancelled.`
          : `In \`${cluster}\` it could not be cancelled, and goes on.`,
      ),
    ].join(' '),
  );
}
