import { kinds } from '../kube/kinds';
import {
  controllerAnswers,
  prepareFor,
} from '../realControllers/controllerAnswers';
import { isGitOpsTool } from '../realControllers/gitOpsTools';
import type { StandInName } from '../standIns/standInNames';
import { billingApp } from './billingApp';
import { failedTeardown } from './failedTeardown';
import { healthyApp } from './healthyApp';
import { liveApp } from './liveApp';
import { neighbourApp } from './neighbourApp';
import { ownedBy, type Scenario } from './Scenario';
import type { ScenarioLab } from './ScenarioLab';
import { type ScenarioName, scenarioNames } from './scenarioNames';
import { stuckRelease } from './stuckRelease';
import { unschedulableJobs } from './unschedulableJobs';
import { unservedApp } from './unservedApp';
import { unstableAutoscaler } from './unstableAutoscaler';
import { zombieApp } from './zombieApp';

const scenarios: Record<ScenarioName, Scenario> = {
  'failed-teardown': failedTeardown,
  'zombie-app': zombieApp,
  'stuck-release': stuckRelease,
  'unschedulable-jobs': unschedulableJobs,
  'unstable-autoscaler': unstableAutoscaler,
  'unserved-app': unservedApp,
  'healthy-app': healthyApp,
  'neighbour-app': neighbourApp,
  'shop-app': liveApp,
  'old-app': liveApp,
  'billing-app': billingApp,
};

const reachedAnnotation = 'lab.reconciliation-health/scenario-reached';

const answerTimeoutMs = 20_000;

/** Real controllers that someone has started beside the lab count as present. */
async function absentAmong(
  lab: ScenarioLab,
  needs: StandInName[],
): Promise<StandInName[]> {
  const leftOut = needs.filter(standIn => lab.without.includes(standIn));
  if (!leftOut.every(isGitOpsTool)) return leftOut;
  const absent: StandInName[] = [];
  for (const tool of leftOut) {
    await prepareFor(lab, tool);
    if (!(await controllerAnswers(lab, tool, answerTimeoutMs)))
      absent.push(tool);
  }
  return absent;
}

/** Leaves a scenario that has already run as it is. */
export async function runScenario(
  lab: ScenarioLab,
  requested: string,
): Promise<void> {
  const name = scenarioNames.find(known => known === requested);
  if (!name)
    throw new Error(
      `Unknown scenario "${requested}". Choose from: ${scenarioNames.join(
        ', ',
      )}`,
    );

  const { needs, team, namespace = name, run } = scenarios[name];
  const absent = await absentAmong(lab, needs);
  if (absent.length > 0)
    throw new Error(
      `${name} needs ${absent.join(' and ')}, which this lab runs without`,
    );

  const ref = { ...kinds.namespace, name: namespace };
  const existing = (await lab.get(ref))?.metadata;
  if (existing?.deletionTimestamp)
    throw new Error(`The namespace ${namespace} is still being deleted`);
  if (existing?.annotations?.[reachedAnnotation]) return;

  await lab.apply({
    ...kinds.namespace,
    metadata: { name: namespace, annotations: ownedBy(name, team).annotations },
  });
  await run(lab, namespace);
  await lab.patch(ref, {
    metadata: { annotations: { [reachedAnnotation]: 'true' } },
  });
}
