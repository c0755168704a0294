import { refKey, Snapshot, StepPurpose } from 'reconciliation-health-engine';
import { namespaceOf } from '../../planning/namespaceOf';
import { objectsIn } from '../../planning/objectsIn';
import { OperationRun, RunStep } from './OperationRun';
import { reasonsOf } from './StepResult';
import { raiseLapses, recheck, Recheck, restoreSafeguards } from './recheck';

/** For so long after it has ended, a recheck speaks for the rest of its tier. */
const TIER_CHECK_LIFE_MS = 2000;

/** The way back undoes these, and a step that does harm has a recheck of its own. */
const UNDOABLE: readonly StepPurpose[] = ['pause', 'retain', 'spare'];

const CLAIMS = { group: '', kind: 'PersistentVolumeClaim' };

interface TierCheck {
  snapshot: Snapshot;
  /** The steps that it still speaks for. */
  first: number;
  last: number;
  endedAt: number;
}

const tierChecks = new WeakMap<OperationRun, TierCheck>();

/** The owners and the protection of an object can also stand on its namespace. */
async function isUnchanged(
  run: OperationRun,
  { ref }: RunStep,
  snapshot: Snapshot,
): Promise<boolean> {
  const alike = await Promise.all(
    [ref, namespaceOf(ref) ?? []].flat().map(async one => {
      const checked = objectsIn(snapshot).find(
        ({ key }) => key === refKey(one),
      )?.resourceVersion;
      return (
        checked &&
        checked === (await run.client.get(one))?.metadata.resourceVersion
      );
    }),
  );
  return alike.every(Boolean);
}

/** A claim that is new or has changed may hang from the object by now. So may one that cannot be read. */
async function areClaimsUnchanged(
  { client }: OperationRun,
  { verb, ref }: RunStep,
  snapshot: Snapshot,
): Promise<boolean> {
  if (verb !== 'delete') return true;
  const checked = new Map(
    objectsIn(snapshot).map(one => [one.key, one.resourceVersion]),
  );
  return client.listBeside(ref, CLAIMS).then(
    claims => claims.every(one => checked.get(one.key) === one.resourceVersion),
    () => false,
  );
}

async function recheckUnlessDone(
  run: OperationRun,
  step: RunStep,
): Promise<Pick<Recheck, 'blockers' | 'lapses' | 'snapshot'>> {
  const { index, purpose, phase, irreversible } = step;
  const earlier = tierChecks.get(run);
  tierChecks.delete(run);
  const isCovered = () =>
    earlier &&
    earlier.first <= index &&
    index <= earlier.last &&
    performance.now() - earlier.endedAt < TIER_CHECK_LIFE_MS;
  const lapsed = isCovered() ? await restoreSafeguards(run) : [];
  if (
    earlier &&
    isCovered() &&
    lapsed.length === 0 &&
    (await isUnchanged(run, step, earlier.snapshot)) &&
    (await areClaimsUnchanged(run, step, earlier.snapshot)) &&
    isCovered()
  ) {
    tierChecks.set(run, { ...earlier, first: index + 1 });
    return { blockers: [], lapses: [], snapshot: earlier.snapshot };
  }

  const { blockers, lapses, snapshot, alsoCovers, hasRepaired } = await recheck(
    run,
    step,
    {
      isQuick: !irreversible && phase !== 'trial' && UNDOABLE.includes(purpose),
    },
  );
  if (
    alsoCovers &&
    !hasRepaired &&
    [...blockers, ...lapsed, ...lapses].length === 0
  )
    tierChecks.set(run, {
      snapshot,
      first: index + 1,
      last: index + alsoCovers,
      endedAt: performance.now(),
    });
  return { blockers, lapses: [...lapsed, ...lapses], snapshot };
}

/**
 * Why the step may not write, if it may not. Before one that does harm, a protection that has just lapsed counts
 * even once it is back, since it may lapse again.
 */
export async function checkBeforeWrite(
  run: OperationRun,
  step: RunStep,
): Promise<{ objection?: string; snapshot: Snapshot }> {
  const { blockers, lapses, snapshot } = await recheckUnlessDone(run, step);
  const doesHarm = step.irreversible || step.purpose === 'teardown';
  if (!doesHarm) await raiseLapses(run, lapses);
  const notes = doesHarm ? [...lapses, ...blockers] : blockers;
  return {
    objection: notes.length > 0 ? reasonsOf(notes) : undefined,
    snapshot,
  };
}
