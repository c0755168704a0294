import type {
  PatchStep,
  PlanNote,
  Ref,
  Snapshot,
} from 'reconciliation-health-engine';
import { describeError } from '../../../util/describeError';
import { listRefs } from '../listRefs';
import type { OperationRun } from '../OperationRun';
import { raiseAlarm } from '../raiseAlarm';
import { recheck } from '../recheck';
import { restoreRetention } from './restoreRetention';

interface VolumeSpec {
  claimRef?: Pick<Ref, 'namespace' | 'name' | 'uid'>;
  capacity?: { storage?: string };
}

function isKnown({ operation }: OperationRun, ref?: Ref): boolean {
  const { mandate, progress } = operation;
  return [
    ...mandate.plan.volumes.filter(({ mustRetain }) => mustRetain),
    ...(progress.volumes ?? []),
  ].some(({ volume }) => volume?.uid === ref?.uid);
}

function recordNewData(run: OperationRun, ref: Ref, snapshot: Snapshot): void {
  const { progress } = run.operation;
  const { claimRef, capacity } = (snapshot.objects.find(
    ({ uid }) => uid === ref.uid,
  )?.spec ?? {}) as VolumeSpec;
  const claim = claimRef && {
    group: '',
    kind: 'PersistentVolumeClaim',
    namespace: claimRef.namespace,
    name: claimRef.name,
    uid: claimRef.uid,
  };
  progress.volumes = [
    ...(progress.volumes ?? []),
    {
      claim,
      volume: ref,
      fate: 'kept',
      size: capacity?.storage,
      note: 'It appeared after the confirmation. Retained, until its owners reattach it.',
      mustRetain: true,
    },
  ];
}

async function repair(
  run: OperationRun,
  { ref, patch, mustHold }: PatchStep,
  snapshot: Snapshot,
): Promise<void> {
  const wasKnown = isKnown(run, ref);
  if (wasKnown && ref.kind !== 'PersistentVolume') return;
  const { client } = await run.cluster();
  await run.save();
  try {
    await client.patch(ref, patch);
  } catch (error) {
    const message = `${listRefs([ref])} could not be retained. ${describeError(
      error,
    )}`;
    await raiseAlarm(run, { code: 'retention-lost', message, ref });
    return;
  }
  if (wasKnown) {
    const message = `Volume \`${ref.name}\` was set back to Retain.`;
    await raiseAlarm(run, { code: 'retention-restored', message, ref });
  } else if (!mustHold) {
    // The patch that must hold is the holder's. Its data has one of its own.
    recordNewData(run, ref, snapshot);
    await run.save();
  }
}

/** The guards, after all data that they found unprotected has been retained. `lapses` are of data that had been before. */
export async function recheckAndRepair(
  run: OperationRun,
  index: number,
  signal = run.signal,
): Promise<{ blockers: PlanNote[]; lapses: PlanNote[]; snapshot: Snapshot }> {
  const first = await recheck(run, index, signal);
  const { blockers, repairs = [], snapshot } = first;
  const lapses = blockers.filter(
    ({ code, ref }) => code === 'retention-lost' && isKnown(run, ref),
  );
  if (repairs.length + lapses.length === 0) return { ...first, lapses };

  for (const step of repairs) await repair(run, step, snapshot);
  // A repair goes by the claim, and so misses a volume whose claim has gone.
  for (const lapse of lapses) {
    if (repairs.some(({ ref }) => ref.uid === lapse.ref?.uid)) continue;
    const note = await restoreRetention(run, lapse);
    if (note) await raiseAlarm(run, note);
  }
  return { ...(await recheck(run, index, signal)), lapses };
}
