import {
  AuditRecord,
  clustersOf,
  hasStarted,
} from 'backstage-plugin-reconciliation-health-common';
import {
  declareSteps,
  formatRef,
  Ref,
  VolumeFate,
} from 'reconciliation-health-engine';
import { stateOf } from '../store/OperationStore';
import type { StoredOperation } from '../store/StoredOperation';
import { acknowledgedIn } from '../store/auditFacts';

type Effects = Pick<
  AuditRecord,
  | 'removed'
  | 'mayHaveGone'
  | 'dataKept'
  | 'dataDestroyed'
  | 'dataUnknown'
  | 'spared'
>;

/** Whether anything can have gone through it: by a write that cannot be taken back, or by the change in Git that it asked for. */
function mayHaveRemoved({
  mandate: { plan },
  progress,
}: StoredOperation): boolean {
  return declareSteps(plan).some(({ irreversible, phase }, index) => {
    const { write, startedAt } = progress.steps[index];
    return irreversible
      ? write === 'applied' || write === 'in-doubt'
      : phase === 'git' && startedAt;
  });
}

/** Only a success has verified the whole plan. Of any other operation, just the members that it saw go are known. */
function effectsOf(operation: StoredOperation): Effects {
  const {
    heading,
    mandate: { plan },
    progress,
    conclusion,
  } = operation;
  const nameOf = (ref: Ref) =>
    formatRef({ ...ref, cluster: ref.cluster ?? heading.cluster });
  const hasSucceeded = conclusion?.state === 'succeeded';
  const hasActed = hasSucceeded || mayHaveRemoved(operation);
  // A teardown Job removes no object, and can do anything to the data.
  const hasExposedData =
    hasActed || progress.steps.some(({ attempts }) => attempts?.length);
  const seenGone =
    progress.members
      ?.filter(({ state }) => state === 'gone')
      .map(({ ref }) => ref) ?? [];
  const removed = new Set((hasSucceeded ? plan.removes : seenGone).map(nameOf));
  const lost = progress.alarms
    .filter(({ code }) => code === 'retention-lost')
    .map(({ ref }) => ref?.uid);
  // Where something else removed the volume first, its storage may still exist.
  const wasDestroyed = hasSucceeded && progress.steps[0]?.state === 'done';
  const fateOf = ({ fate, volume }: VolumeFate) =>
    (fate === 'destroyed' ? !wasDestroyed : volume && lost.includes(volume.uid))
      ? 'unknown'
      : fate;
  const dataThatIs = (wanted: VolumeFate['fate']) =>
    [...plan.volumes, ...(progress.volumes ?? [])]
      .filter(one => hasExposedData && fateOf(one) === wanted)
      .map(({ volume, claim, holder, origin }) => {
        const had = holder ?? claim;
        return [volume && nameOf(volume), had ? nameOf(had) : origin]
          .filter(Boolean)
          .join(' of ');
      });
  return {
    removed: hasActed ? [...removed] : [],
    mayHaveGone: hasActed
      ? [...plan.removes, ...(plan.mayRemove ?? [])]
          .map(nameOf)
          .filter(name => !removed.has(name))
      : [],
    dataKept: dataThatIs('kept'),
    dataDestroyed: dataThatIs('destroyed'),
    dataUnknown: dataThatIs('unknown'),
    spared:
      (hasActed && plan.component?.spares.map(({ ref }) => nameOf(ref))) || [],
  };
}

export function auditRecordOf(operation: StoredOperation): AuditRecord {
  const { heading, mandate, progress, conclusion, cancelledBy } = operation;
  const { id, action, entityRef, target, approval, startedAt, reason } =
    heading;
  return {
    id,
    action,
    entityRef,
    clusters: clustersOf(heading),
    environments: heading.environments ?? [],
    target: target && formatRef({ cluster: heading.cluster, ...target }),
    requestedBy: heading.startedBy,
    requestedAt: approval?.requestedAt ?? startedAt,
    reason,
    decisions: approval?.decisions ?? [],
    startedAt: hasStarted(heading) ? startedAt : undefined,
    state: stateOf(operation),
    ...conclusion,
    cancelledBy,
    acknowledged: acknowledgedIn(mandate, mandate.dependents),
    ...effectsOf(operation),
    alarms: progress.alarms.map(({ message }) => message),
  };
}
