import { PlanChangedError } from 'backstage-plugin-reconciliation-health-common';
import type { Session } from '../access/Session';
import { describePlan } from '../text/describePlan';
import { type CheckedPlan, toCheckedPlan } from './CheckedPlan';
import { fullEntityRef, type Request } from './makePlans';

/** For the scans to show that the other clusters are done, which unregistering has to wait for. */
const MAX_POLLS = 120;

/** Makes a new plan in place of a checked one and gives its id, provided that it would do the same. */
export async function planAgain(
  session: Session,
  { cluster, digest }: CheckedPlan,
  request: Request,
): Promise<string> {
  const entityRef = request.entityRef && fullEntityRef(request.entityRef);
  for (let poll = 1; ; poll++) {
    session.assertNotCancelled();
    const plan = await session.call((client, options) =>
      client.createPlan({ ...request, entityRef, cluster }, options),
    );
    const early =
      request.options?.unregister &&
      plan.blockers.find(({ code }) => code === 'in-other-cluster');
    if (!early || poll === MAX_POLLS) {
      if (plan.blockers.length > 0 || toCheckedPlan(plan).digest !== digest)
        throw new PlanChangedError(plan);
      session.logger.info(describePlan(plan));
      return plan.id;
    }
    session.report('unregister', early.message);
    await session.pause();
  }
}
