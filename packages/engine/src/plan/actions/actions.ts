import { titled } from '../../cluster/kinds/named';
import type { Action } from '../../model/Finding';
import type { Draft } from '../draft/Draft';
import type { Plan, WaitCondition } from '../draft/Plan';
import {
  describeRemoval,
  type PlannableAction,
  type StepResults,
} from './ActionDefinition';
import { decommission } from './decommission';
import { deletePod } from './deletePod';
import { finalize } from './finalize';
import { purgeData } from './purgeData';
import { purgeJob } from './purgeJob';
import { reattachData } from './reattachData';
import { reconcile } from './reconcile';
import { releaseClaim } from './releaseClaim';
import { rerunJob } from './rerunJob';
import { restart } from './restart';
import { resume } from './resume';
import { retryRelease } from './retryRelease';
import { rollback } from './rollback';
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
  restart,
  rollback,
  reconcile,
  resume,
  'delete-pod': deletePod,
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
  const outcomes = detailsOf(
    'job-ended',
    'release-settled',
    'rolled-out',
    'pod-replaced',
    'reconciled',
    'synced',
  );
  const [last] = [
    ...outcomes.slice(-1),
    ...detailsOf('observed'),
    describeRemoval(plan),
  ];
  const paused = plan.steps
    .filter(({ purpose }) => purpose === 'pause')
    .map(({ ref }) => `${titled(ref)} stays paused until you resume it.`);
  return [last, ...paused, ...detailsOf('bound-again')];
}

/**
 * What a plan has achieved, once all its steps have ended and none has failed.
 * `part` names the part of a component that it was narrowed to.
 * @public
 */
export function describeSuccess(
  plan: Plan,
  results: StepResults,
  part?: string,
): string {
  const describe = actions[plan.action].describeSuccess;
  return (describe ?? describeVerified)(
    plan,
    results,
    part ? `The component's part in ${part}` : 'The component',
  ).join(' ');
}
