import { isContainer } from '../cluster/cascade';
import { isBuiltInGroup } from '../cluster/kinds/statelessBuiltIns';
import { PersistentVolume } from '../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../cluster/kinds/storage/PersistentVolumeClaim';
import { ClusterObject } from '../model/ClusterObject';
import { Draft } from './draft/Draft';
import { DeclaredStep } from './draft/declareSteps';
import { addToRemoval } from './removal/addToRemoval';

/** A verdict is not kept for long, so it need not reach further. */
const MAX_STEPS = 50;

/** Data can go with these, or a controller acts on their deletion in ways of its own. */
function isWeighty({ graph }: Draft, object: ClusterObject): boolean {
  // A claim that has several holders or owners goes with the last of them.
  const claims = graph
    .targetsOf(object, 'mounts', 'owns')
    .filter(PersistentVolumeClaim.is);
  return (
    claims.length > 0 ||
    !isBuiltInGroup(object.group) ||
    isContainer(object) ||
    PersistentVolumeClaim.is(object) ||
    PersistentVolume.is(object)
  );
}

function isLight(draft: Draft, step: DeclaredStep): boolean {
  if (step.verb === 'patch')
    return step.purpose === 'retain' || step.purpose === 'spare';
  if (
    step.verb !== 'delete' ||
    step.saveCopy ||
    step.unlessChanged ||
    step.evicts
  )
    return false;
  const trial = draft.fork();
  addToRemoval(trial, draft.findLive([step.ref]));
  return ![...trial.effects.removal].some(object => isWeighty(draft, object));
}

/**
 * How many of the steps after the next one need no recheck of their own. They follow it without a wait, do the same to
 * other objects, and either only protect or can take no data along.
 */
export function restOfTier(
  draft: Draft,
  [next, ...later]: readonly DeclaredStep[],
): number {
  const candidates = later.slice(0, MAX_STEPS);
  const end = candidates.findIndex(
    step =>
      step.verb !== next.verb ||
      step.purpose !== next.purpose ||
      step.phase !== next.phase ||
      !isLight(draft, step),
  );
  return end === -1 ? candidates.length : end;
}
