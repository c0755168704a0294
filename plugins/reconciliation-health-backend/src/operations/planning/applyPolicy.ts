import type { LoggerService } from '@backstage/backend-plugin-api';
import { PlanPolicy } from 'backstage-plugin-reconciliation-health-common';
import type { PlanToCheck } from 'backstage-plugin-reconciliation-health-node/checks';
import { Plan, PlanNote, Site } from 'reconciliation-health-engine';
import {
  describeFreeze,
  freezeOn,
  hasRulesFor,
  policyObstacles,
  policyOf,
} from '../../access/changePolicy';
import { Environment, environmentsAt } from '../../config/Environment';
import { Settings } from '../../config/Settings';
import type { Admitted } from './Admission';
import type { PlanChecks } from './PlanChecks';

export type Occasion = Pick<PlanToCheck, 'stage' | 'reason'>;

function warnOfHeldTrial(
  environments: readonly Environment[],
  plan: Plan,
  now: number,
): PlanNote[] {
  const freeze =
    plan.trial && freezeOn(environments, plan, now + plan.trial.seconds * 1000);
  if (!freeze) return [];
  const message = `The trial would end in a freeze, and the component stays switched off until that is over. ${describeFreeze(
    freeze,
  )}`;
  return [{ code: 'trial-ends-in-freeze', message }];
}

/** Says why the rules of an environment hold that the component is not in. */
function warnOfWholeCluster(
  environments: readonly Environment[],
  sites: readonly Site[],
): PlanNote[] {
  const own = environmentsAt(
    environments,
    sites.filter(({ namespace }) => namespace),
  );
  const further = environments
    .filter(one => !own.includes(one))
    .map(({ name }) => `\`${name}\``);
  if (further.length === 0) return [];
  const message = `It changes something that serves the whole cluster, so the change policy of ${further.join(
    ', ',
  )} applies too.`;
  return [{ code: 'whole-cluster', message }];
}

/** What the environments that a plan touches, and the modules' checks, add to it. Every plan comes through here. */
export async function applyPolicy(
  {
    logger,
    planChecks,
    settings,
  }: { logger: LoggerService; planChecks: PlanChecks; settings: Settings },
  { asked, requester }: Admitted,
  { plan, sites }: { plan: Plan; sites: Site[] },
  occasion: Occasion,
): Promise<{
  blockers: PlanNote[];
  warnings: PlanNote[];
  policy?: PlanPolicy;
}> {
  // A job passes over a cluster that has nothing of the component, and must not be blocked there.
  if (sites.length === 0 && plan.blockers.length > 0)
    return { blockers: [], warnings: [] };
  const environments = environmentsAt(settings.environments, sites);
  const checked = await planChecks.run(
    {
      plan,
      entityRef: asked.entityRef,
      cluster: asked.cluster,
      environments: environments.map(({ name }) => name),
      requester,
      ...occasion,
    },
    { logger, timeoutMs: settings.actions.checkTimeoutMs },
  );
  const now = Date.now();
  return {
    blockers: [
      ...policyObstacles(environments, plan, now).map(
        ({ code, reason, remedy }) => ({
          code,
          message: `${reason} ${remedy}`,
        }),
      ),
      ...checked.blockers,
    ],
    warnings: [
      ...warnOfWholeCluster(
        environments.filter(one => hasRulesFor(one, plan.action)),
        sites,
      ),
      ...warnOfHeldTrial(environments, plan, now),
      ...checked.warnings,
    ],
    policy: policyOf(environments, plan),
  };
}
