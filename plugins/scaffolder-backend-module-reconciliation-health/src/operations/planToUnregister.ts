import { PlanChangedError } from 'backstage-plugin-reconciliation-health-common';
import type { Session } from '../access/Session';
import { describePlan } from '../text/describePlan';
import { type Answer, checkAnswer } from './checkAnswer';
import { type CheckedPlan, toCheckedPlan } from './CheckedPlan';
import { fullEntityRef, type Request } from './makePlans';

/** For the scans to show that the other clusters are done. */
const MAX_POLLS = 120;

/** The last cluster's plan again, now with unregistering, which the backend allows only once the others are done. */
export async function planToUnregister(
  session: Session,
  { id, cluster, digest }: CheckedPlan,
  { request, answer }: { request: Request; answer: Answer },
): Promise<string> {
  const entityRef = request.entityRef && fullEntityRef(request.entityRef);
  return session.step.checkpoint({
    key: `unregister ${id}`,
    fn: async () => {
      for (let poll = 1; ; poll++) {
        session.assertNotCancelled();
        const plan = await session.call((client, options) =>
          client.createPlan({ ...request, entityRef, cluster }, options),
        );
        const early = plan.blockers.find(
          ({ code }) => code === 'in-other-cluster',
        );
        if (!early || poll === MAX_POLLS) {
          checkAnswer([plan], answer);
          if (toCheckedPlan(plan).digest !== digest)
            throw new PlanChangedError(plan);
          session.logger.info(describePlan(plan));
          return plan.id;
        }
        session.report('unregister', early.message);
        await session.pause();
      }
    },
  });
}
