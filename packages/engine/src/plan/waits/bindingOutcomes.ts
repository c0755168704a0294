import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { retentionOf } from '../../cluster/retentionOf';
import { ClusterObject } from '../../model/ClusterObject';
import { Ref } from '../../model/Ref';
import { SECOND } from '../../model/util/time';
import { code } from '../../model/util/wording';
import { WaitCondition, WaitOutcome } from '../draft/Plan';
import { done, failed, waiting } from './outcomes';

export function bindingOutcome(
  volume: ClusterObject,
  {
    claim: old,
    orNeverFreed,
    seconds = 0,
  }: Extract<WaitCondition, { type: 'bound-again' }>,
  claim: ClusterObject | undefined,
  waitedMs: number,
): WaitOutcome {
  if (orNeverFreed && claim && claim.uid === old.uid)
    return claim.deletionTimestamp
      ? waiting(`${titled(old)} is being deleted.`)
      : done(`${titled(old)} was not removed.`);
  if (orNeverFreed && !claim) {
    if (waitedMs < seconds * SECOND)
      return waiting(`${titled(old)} has gone, and has not come back so far.`);
    return done(
      `${titled(old)} has gone, and ${named(volume)} is ${
        retentionOf(volume)?.reservedFor
          ? 'reserved for the next'
          : 'retained, but not reserved'
      }.`,
    );
  }
  if (
    !claim ||
    !PersistentVolumeClaim.is(claim) ||
    claim.uid === old.uid ||
    claim.status.phase !== 'Bound'
  ) {
    return waiting(
      `${titled(volume)} is reserved, and waits for ${named(old)}.`,
    );
  }
  return claim.spec.volumeName === volume.name
    ? done(`${titled(volume)} is bound to the new ${named(claim)}.`)
    : failed(
        `The new ${named(claim)} got volume ${code(
          claim.spec.volumeName ?? '',
        )} instead. The data is safe on ${named(volume)}, but is not in use.`,
      );
}

export function reattachOutcome(
  volume: ClusterObject,
  wanted: Ref,
  claim: ClusterObject | undefined,
): WaitOutcome {
  const name = code(`${wanted.namespace}/${wanted.name}`);
  if (!claim || !PersistentVolumeClaim.is(claim))
    return waiting(
      `There is no claim ${name} yet. Deploy one that asks for the same as the manifest.`,
    );
  const { volumeName = volume.name } = claim.spec;
  if (volumeName !== volume.name)
    return failed(
      `The claim ${name} got the other volume ${code(
        volumeName,
      )}, since it asks for another size, class or access mode than the manifest. The data is safe on ${named(
        volume,
      )}, but is not in use.`,
    );
  return claim.status.phase === 'Bound' &&
    PersistentVolume.is(volume) &&
    volume.spec.claimRef?.uid === claim.uid
    ? done(`The claim ${name} is bound to ${named(volume)}.`)
    : waiting(`The claim ${name} is not bound yet.`);
}
