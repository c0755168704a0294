import type { Action } from '../../model/Finding';
import type { Draft } from '../draft/Draft';
import type { Plan, WaitCondition } from '../draft/Plan';
import {
  describeRemoval,
  type PlannableAction,
  type StepResults,
} from './ActionDefinition';
import { decommission } from './decommission';
import { finalize } from './finalize';
import { purgeData } from './purgeData';
import { purgeJob } from './purgeJob';
import { reattachData } from './reattachData';
import { releaseClaim } from './releaseClaim';
import { rerunJob } from './rerunJob';
import { retryRelease } from './retryRelease';
import { uninstallRelease } from './uninstallRelease';
import { unlockRelease } from './unlockRelease';

/** After a change here or to a definition, run `./yarnw action-definitions`. */
export const actions: Readonly<Record<Action, PlannableAction>> = {
  'purge-job': purgeJob,
  'rerun-job': rerunJob,
  'release-claim': releaseClaim,
  'retry-release': retryRelease,
  'uninstall-release': uninstallRelease,
  'unlock-release': unlockRelease,
  decommission,
  finalize,
  'reattach-data': reattachData,
  'purge-data': purgeData,
};

/**
 * The actions that can be planned.
 * @public
 */
export const plannableActions = Object.keys(actions) as readonly Action[];

export function planAction(draft: Draft): void {
  actions[draft.request.action].plan(draft);
}

function describeVerified(plan: Plan, results: StepResults): string[] {
  const detailsOf = (...types: WaitCondition['type'][]) =>
    plan.steps.flatMap(
      (step, index) =>
        (step.verb === 'wait' &&
          types.includes(step.until.type) &&
          results[index].detail) ||
        [],
    );
  const outcomes = detailsOf('job-ended', 'release-settled');
  return [
    ...(outcomes.length > 0 ? outcomes : [describeRemoval(plan)]),
    ...detailsOf('bound-again'),
  ];
}

/**
 * What a plan has achieved, once all its steps have ended and none has failed.
 * @public
 */
export function describeSuccess(plan: Plan, results: StepResults): string {
  return (actions[plan.action].describeSuccess ?? describeVerified)(
    plan,
    results,
  ).join(' ');
}
