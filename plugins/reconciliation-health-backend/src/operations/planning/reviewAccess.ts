import type { CreatePlanRequest } from 'backstage-plugin-reconciliation-health-common';
import { findMissingAccess } from 'backstage-plugin-reconciliation-health-node';
import {
  notesOnAccess,
  type PlanAccess,
  type PlanNote,
  type PlanResult,
} from 'reconciliation-health-engine';
import { describeError } from '../../util/describeError';
import type { ReadServices } from './readClusters';

type Asked = Pick<CreatePlanRequest, 'action' | 'target'> & { cluster: string };
type Planned = Pick<PlanResult, 'access' | 'blockers'>;
type Services = Pick<ReadServices, 'actionClusters'>;

/** Someone is waiting for the plan, which stands without the review. */
const PATIENCE_MS = 10_000;

/**
 * Asks each cluster that a plan reaches whether its credential can carry the plan out. A review that fails only warns:
 * the cluster still decides on each request, and the executor takes the way back after a refusal.
 */
export async function reviewAccess(
  { actionClusters }: Services,
  asked: Asked,
  { access, blockers }: Planned,
): Promise<Record<'blockers' | 'warnings', PlanNote[]>> {
  // The steps of a plan that is blocked for another reason may never be taken.
  if (blockers.length > 0 && !access.some(({ wasRefused }) => wasRefused))
    return { blockers: [], warnings: [] };

  const failures: PlanNote[] = [];
  const missingIn = async (cluster?: string): Promise<PlanAccess[]> => {
    const name = cluster ?? asked.cluster;
    const wanted = access.filter(one => one.cluster === cluster);
    try {
      const { connection } = await actionClusters.get(name);
      return await findMissingAccess(connection, wanted, {
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
    } catch (error) {
      failures.push({
        code: 'access-not-checked',
        message: `Cluster \`${name}\` did not say what the credential for actions may do, so it may refuse a step. ${describeError(
          error,
        )}`,
      });
      return wanted.filter(({ wasRefused }) => wasRefused);
    }
  };
  const clusters = new Set(access.map(({ cluster }) => cluster));
  const missing = await Promise.all([...clusters].map(missingIn));
  const notes = notesOnAccess(asked, missing.flat());
  return { ...notes, warnings: [...failures, ...notes.warnings] };
}

/** The same as sentences, for someone who may not see the plan. They name no namespace but the one that was asked about. */
export async function whyRefused(
  services: Services,
  asked: Asked,
  { access, blockers }: Planned,
): Promise<string[]> {
  const tellable = access.filter(
    ({ wasRefused, namespace }) =>
      wasRefused && (!namespace || namespace === asked.target?.namespace),
  );
  const notes = await reviewAccess(services, asked, {
    access: tellable,
    blockers,
  });
  return notes.blockers.map(({ message }) => message);
}
