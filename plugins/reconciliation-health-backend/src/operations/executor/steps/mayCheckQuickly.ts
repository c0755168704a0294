import {
  gitOpsKinds,
  isCustomKind,
  kindKey,
  type PlanStep,
  type Ref,
} from 'reconciliation-health-engine';
import type { Sweep } from '../../store/Sweep';
import type { OperationRun } from '../run/OperationRun';

/** A sweep costs a request for each kind, so the more kinds there are, the longer quick reads have to do. */
const SWEEP_GAP_MS_PER_KIND = 100;
const LONGEST_SWEEP_GAP_MS = 60_000;

function isSweepDue(last?: Sweep): boolean {
  return (
    !last ||
    Date.now() - Date.parse(last.at) >=
      Math.min(last.kindCount * SWEEP_GAP_MS_PER_KIND, LONGEST_SWEEP_GAP_MS)
  );
}

/** Its controller removes the rest, at its own pace and without a check of ours before each. */
function isDeletedByController(ref: Ref): boolean {
  return (
    isCustomKind(ref) ||
    gitOpsKinds.some(kind => kindKey(kind) === kindKey(ref))
  );
}

/** Only while our own deletes finish. In any other wait, a controller may be about to do what only a sweep can warn of. */
export function mayCheckQuickly(
  step: PlanStep,
  { isPastReturn, sweep }: Pick<OperationRun, 'isPastReturn' | 'sweep'>,
): boolean {
  if (step.verb !== 'wait' || isSweepDue(sweep)) return false;
  const { until } = step;
  return (
    until.type === 'stays-gone' ||
    (until.type === 'gone' &&
      isPastReturn &&
      !until.refs.some(isDeletedByController))
  );
}
