import type { Ref } from 'reconciliation-health-engine';
import { listRefs } from './listRefs';
import { isReservation, stepsOf } from './protectiveSteps';
import type { Ending, StoredOperation } from '../store/StoredOperation';

function listing(lead: string, refs: readonly Ref[]): string[] {
  return refs.length > 0 ? [`${lead}: ${listRefs(refs)}.`] : [];
}

function achieved(operation: StoredOperation): string[] {
  const { plan } = operation.mandate;
  const steps = stepsOf(operation);
  const count = plan.removes.length;
  const removed =
    ['Nothing was left to remove.', 'One object has gone.'][count] ??
    `All ${count} objects have gone.`;
  const data = [...plan.volumes, ...(operation.progress.volumes ?? [])];
  switch (plan.action) {
    case 'decommission':
      return [
        'The component is deleted.',
        removed,
        ...listing(
          'Its data is retained',
          data.flatMap(({ volume, holder, mustRetain }) =>
            volume && (holder || mustRetain) ? [volume] : [],
          ),
        ),
      ];
    case 'finalize':
      return [
        'The component is finalized.',
        removed,
        ...listing(
          'Spared',
          plan.component?.spares.map(({ ref }) => ref) ?? [],
        ),
      ];
    case 'reattach-data':
      return data.map(({ note }) => note);
    case 'purge-data':
      return [
        steps[0].state === 'done'
          ? `${listRefs(plan.removes)} has gone, and its data is destroyed.`
          : `Something else removed ${listRefs(
              plan.removes,
            )} first, so its storage may still exist.`,
      ];
    default: {
      const verified = steps.flatMap(({ step, detail = '' }) =>
        step.verb === 'wait' &&
        ['job-ended', 'release-settled', 'bound-again'].includes(
          step.until.type,
        )
          ? [detail]
          : [],
      );
      return verified.length > 0 ? verified : [removed];
    }
  }
}

export function describeSuccess(operation: StoredOperation): string {
  const alarms = operation.progress.alarms.map(({ message }) => message);
  return [...achieved(operation), ...alarms].join(' ');
}

/** Why it stopped, and for a component what state that leaves it in. */
export function describeStop(
  operation: StoredOperation,
  { outcome }: Ending,
): string {
  const { mandate, progress } = operation;
  if (!mandate.plan.component) return outcome;
  const steps = stepsOf(operation);
  const refsWhere = (holds: (step: (typeof steps)[number]) => unknown) =>
    steps.filter(holds).map(({ step }) => step.ref);
  const membersThat = (...states: string[]) =>
    (progress.members ?? [])
      .filter(({ state }) => states.includes(state))
      .map(({ ref }) => ref);
  const freed = new Set(
    membersThat('gone', 'terminating', 'came-back').map(({ uid }) => uid),
  );
  return [
    outcome,
    ...listing('Already gone', membersThat('gone')),
    ...listing('Still being deleted', membersThat('terminating')),
    ...listing('Came back', membersThat('came-back')),
    ...listing(
      'Marked as deleting for good',
      refsWhere(
        ({ step, sent }) => sent && step.verb === 'patch' && step.destructive,
      ),
    ),
    ...listing(
      'Restored',
      refsWhere(({ restored }) => restored?.state === 'restored'),
    ),
    ...listing(
      'Still paused',
      refsWhere(
        ({ step, overwritten, restored }) =>
          overwritten?.length &&
          !freed.has(step.ref.uid) &&
          (restored?.state ?? 'failed') === 'failed',
      ),
    ),
    ...listing(
      'Retained but not reserved, so reattach it before its holder is created again',
      refsWhere(
        ({ step, state }) =>
          isReservation(step) &&
          state !== 'done' &&
          step.verb === 'patch' &&
          freed.has(step.onlyIfGone?.uid),
      ),
    ),
    ...listing(
      'Could not be purged',
      steps.flatMap(({ job }) => job ?? []),
    ),
  ].join(' ');
}
