import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import type {
  CreatePlanRequest,
  OpenPlan,
} from 'backstage-plugin-reconciliation-health-common';
import { plansOfJob } from 'backstage-plugin-reconciliation-health-common';
import type { Session } from '../access/Session';
import { describePlan } from '../text/describePlan';
import { clustersHolding } from './clustersHolding';

/** Without a cluster, it is for each one that holds the entity. */
export type Request = Omit<CreatePlanRequest, 'cluster'> & { cluster?: string };

export function fullEntityRef(ref: string): string {
  return stringifyEntityRef(parseEntityRef(ref, { defaultKind: 'component' }));
}

/** Makes and logs one plan for each cluster that no other's plan covers. */
export async function makePlans(
  session: Session,
  request: Request,
): Promise<OpenPlan[]> {
  const { action, target } = request;
  const entityRef = request.entityRef && fullEntityRef(request.entityRef);
  const clusters = await clustersOf(session, { ...request, entityRef });
  const planIn = (cluster: string, options: Request['options']) =>
    session.call((client, auth) =>
      client.createPlan({ entityRef, cluster, action, target, options }, auth),
    );
  let { options } = request;
  if (options?.unregister && clusters.length > 1) {
    // This plan is blocked until the other clusters are done, but a missing permission shows now.
    await planIn(clusters[clusters.length - 1], options);
    options = { ...options, unregister: undefined };
    session.logger.info('The entity is unregistered with the last cluster.');
  }
  const plans: OpenPlan[] = [];
  for (const cluster of clusters) {
    session.assertNotCancelled();
    plans.push(await planIn(cluster, options));
  }
  const job = plansOfJob(plans);
  for (const plan of plans) {
    const other = job.find(one => one.otherClusters?.includes(plan.cluster));
    if (job.includes(plan)) session.logger.info(describePlan(plan));
    else
      session.logger.info(
        other
          ? `The plan for cluster ${other.cluster} also covers cluster ${plan.cluster}.`
          : `Cluster ${plan.cluster} has nothing of that part.`,
      );
  }
  return job;
}

async function clustersOf(
  session: Session,
  { action, cluster, entityRef, options }: Request,
): Promise<string[]> {
  if (cluster) return [cluster];
  if (!entityRef) throw new InputError('Give an entityRef or a cluster.');
  const clusters = await clustersHolding(
    session,
    entityRef,
    options?.environment,
  );
  if (clusters.length > 1 && !['decommission', 'finalize'].includes(action)) {
    throw new InputError(
      `${entityRef} is in the clusters ${clusters.join(
        ', ',
      )}. Name the one for ${action}.`,
    );
  }
  return clusters;
}
