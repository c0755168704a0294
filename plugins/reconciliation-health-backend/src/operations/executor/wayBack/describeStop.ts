import {
  listing,
  listRefs,
  type LooseEnd,
  type StepPurpose,
} from 'reconciliation-health-engine';
import type { Ending } from '../../store/StoredOperation';
import {
  mayBeApplied,
  type OperationRun,
  type RunStep,
} from '../run/OperationRun';

/** How an operation that stopped has ended: why, and what state that leaves things in. */
export function describeStop(
  { steps, operation }: OperationRun,
  ending: Ending,
  looseEnds: LooseEnd[],
): Ending {
  const refsWhere = (holds: (step: RunStep) => unknown) =>
    steps.filter(holds).map(({ ref }) => ref);
  const undone = (purpose: StepPurpose, state: string) =>
    refsWhere(
      step =>
        step.purpose === purpose && step.progress.restored?.state === state,
    );
  const loose = (kind: LooseEnd['kind']) =>
    looseEnds.filter(end => end.kind === kind).map(({ ref }) => ref);
  const { members, restoration, volumes = [] } = operation.progress;
  const membersThat = (state: string) =>
    (members ?? [])
      .filter(member => member.state === state)
      .map(({ ref }) => ref);
  const applied = (verb: string, purpose: StepPurpose) =>
    refsWhere(
      step =>
        step.verb === verb && step.purpose === purpose && mayBeApplied(step),
    );
  const retained = [
    ...applied('patch', 'retain'),
    ...volumes.flatMap(({ volume }) => volume ?? []),
  ].filter(({ kind }) => kind === 'PersistentVolume');
  const wasCancelled = ending.state === 'cancelled';
  const hasSaidWhatGoesOn = steps.some(
    step =>
      step.verb === 'wait' &&
      step.ifCancelled &&
      ending.outcome.includes(step.ifCancelled),
  );
  const tellsOfWork = wasCancelled && !hasSaidWhatGoesOn;
  const destroyed = undone('destroy', 'left');
  // To call that cancelled would say that the data is still there.
  if (wasCancelled && destroyed.length > 0)
    return {
      state: 'succeeded',
      outcome: `The cancellation came too late: ${listRefs(
        destroyed,
      )} has gone, and its data is destroyed.`,
    };

  const reattached = refsWhere(
    ({ verb, purpose, progress }) =>
      verb === 'patch' &&
      purpose === 'reattach' &&
      progress.write === 'applied',
  );
  const binding = steps.find(({ verb }) => verb === 'wait')?.progress;
  if (
    wasCancelled &&
    reattached.length > 0 &&
    (binding?.state ?? 'done') === 'done'
  )
    return {
      state: 'succeeded',
      outcome: `The cancellation came too late: ${listRefs(reattached)} is ${
        binding ? 'bound' : 'reserved'
      } as planned.`,
    };

  const outcome = [
    // A server's words end without one.
    ending.outcome.replace(/[^.!?]$/, '$&.'),
    ...listing('Already gone', membersThat('gone')),
    ...listing('Still being deleted', membersThat('terminating')),
    ...listing('Came back', membersThat('came-back')),
    ...listing(
      'Already being deleted, or gone',
      tellsOfWork && !members ? applied('delete', 'remove') : [],
    ),
    ...listing(
      'Created again, and left to run',
      tellsOfWork
        ? refsWhere(
            ({ purpose, progress }) =>
              purpose === 'recreate' && progress.state === 'done',
          )
        : [],
    ),
    ...listing(
      'Its controller goes on with the attempt on',
      tellsOfWork ? applied('patch', 'wake') : [],
    ),
    ...listing(
      'The rollout goes on for',
      tellsOfWork ? applied('patch', 'roll') : [],
    ),
    ...listing('Unlocked', wasCancelled ? applied('patch', 'unlock') : []),
    ...listing(
      'An earlier request took effect after all on',
      refsWhere(
        ({ verb, progress }) =>
          verb !== 'create' &&
          progress.state === 'failed' &&
          progress.write === 'applied' &&
          progress.mayLandUntil,
      ),
    ),
    ...listing('Marked as deleting for good', applied('patch', 'remove')),
    ...listing('Restored', undone('pause', 'restored')),
    ...(restoration ? [restoration.detail] : []),
    ...listing(
      'These stay on Retain, so their disks outlive their claims',
      retained,
    ),
    ...listing(
      'Reserved, and not bound',
      hasSaidWhatGoesOn ? [] : loose('not-bound'),
    ),
    ...listing(
      'Created',
      refsWhere(
        step =>
          ('manifest' in step || 'restores' in step) &&
          step.progress.state === 'done' &&
          mayBeApplied(step),
      ),
    ),
    ...listing('Reserved again', undone('unreserve', 'restored')),
    ...listing('No longer reserved', undone('unreserve', 'left')),
    ...listing(
      'Retained again, but its destruction may already have begun, so check the storage',
      undone('destroy', 'restored'),
    ),
    ...listing('Too late to save', destroyed),
    ...listing(
      'Deleted while it was paused, so what it had deployed is left without it',
      loose('root-deleted'),
    ),
    ...listing('Still paused', loose('paused')),
    ...listing('Could not be put back', loose('not-restored')),
    ...listing(
      'Retained but not reserved, so reattach it before its holder is created again',
      loose('not-reserved'),
    ),
    ...listing('Its Secrets were not put back', loose('secret-not-restored')),
    ...listing('Not created again', loose('not-recreated')),
    ...listing('Could not be purged', loose('job-left')),
  ].join(' ');
  // To call that cancelled would say that all is as it was.
  return {
    state: restoration?.isHealthy === false ? 'failed' : ending.state,
    outcome,
  };
}
