import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { namesMarkedHolder, retentionOf } from '../../cluster/retentionOf';
import type { ClusterObject } from '../../model/ClusterObject';
import type { PatchOperation } from '../../model/PatchOperation';
import { type Ref, refKey, toRef } from '../../model/Ref';
import { code } from '../../model/util/wording';
import type { Draft, DraftPatch, DraftStep } from '../draft/Draft';
import type { PatchStep, WaitStep } from '../draft/Plan';
import { COME_BACK_SECONDS, waitUntilGone } from '../draft/waitSteps';
import type { KeptVolume } from './keepData';
import { reserveVolume } from './reservation';
import { testBinding } from './retention';

export const UNTIL_RESERVED =
  'Its volumes have to be reserved first, or the next claim would get an empty one.';

/** A claim reference with a name and no UID binds to the next claim of that name, and to no other. */
function reservePatch(
  volume: PersistentVolume,
  { namespace = '', name }: Ref,
): PatchOperation[] {
  return [
    ...testBinding(volume),
    {
      op: 'test',
      path: '/spec/persistentVolumeReclaimPolicy',
      value: 'Retain',
    },
    ...reserveVolume({ namespace, name }),
  ];
}

export function reserveStep({
  claim,
  volume,
  lineage,
}: KeptVolume): DraftPatch {
  return {
    verb: 'patch',
    purpose: 'reserve',
    ref: toRef(volume),
    why: `Reserve ${named(volume)} for the next claim named ${code(
      claim.name,
    )} in namespace ${code(claim.namespace ?? '')}.`,
    onlyIfGone: toRef(claim),
    freedBy: lineage,
    patch: reservePatch(volume, claim),
  };
}

/** Each volume is reserved as soon as its claim has gone, before anything can create that claim again. */
export function reservationSteps(
  { effects }: Draft,
  kept: readonly KeptVolume[],
  notCancellable?: string,
): DraftStep[] {
  const isCertain = ({ claim }: KeptVolume) => !effects.uncertain.has(claim);
  return [
    ...kept.filter(isCertain).flatMap(one => [
      {
        ...waitUntilGone(
          one.claim,
          [one.claim],
          `Wait until ${named(one.claim)} has gone.`,
        ),
        reserves: true,
        notCancellable,
      },
      reserveStep(one),
    ]),
    ...kept.filter(one => !isCertain(one)).map(reserveStep),
  ];
}

/** Proves that the data is, or will be, with the claim of its name. Only a claim that `mustReturn` is waited for. */
export function verifyBinding(
  { claim, volume }: KeptVolume,
  { mustReturn = false } = {},
): WaitStep {
  return {
    verb: 'wait',
    ref: toRef(volume),
    why: mustReturn
      ? `Verify that ${named(claim)} has ${named(volume)} again.`
      : `Verify that any ${named(claim)} has ${named(
          volume,
        )}, and no empty one.`,
    until: {
      type: 'bound-again',
      claim: toRef(claim),
      ...(!mustReturn && { orNeverFreed: true, seconds: COME_BACK_SECONDS }),
    },
    timeoutSeconds: 120,
    // A claim may still be held when its controller has finished.
    reserves: true,
  };
}

/** @public */
export type Reservation =
  /** Its holder has gone: send the patch. */
  | { state: 'due'; patch: PatchOperation[] }
  /** Its holder is still there, or is on its way out. */
  | { state: 'held' | 'leaving' }
  /** It is reserved, or the next holder has it. */
  | { state: 'settled' }
  | { state: 'lost'; detail: string };

/**
 * Judges a step that reserves data. `found` holds what exists under the names of its `ref` and its `onlyIfGone`. A
 * controller may remove a claim and make it again many times, so the answer can be `due` more than once.
 * @public
 */
export function judgeReservation(
  { ref, onlyIfGone: old = ref, patch }: PatchStep,
  found: readonly ClusterObject[],
): Reservation {
  const data = found.find(
    ({ key, uid }) => key === refKey(ref) && uid === ref.uid,
  );
  const holder = found.find(({ key }) => key === refKey(old));
  const held: Reservation = {
    state: holder?.deletionTimestamp ? 'leaving' : 'held',
  };
  if (holder && holder.uid === old.uid) return held;
  if (!data) return { state: 'lost', detail: `${titled(ref)} has gone.` };
  if (!PersistentVolume.is(data)) {
    const isTaken = holder && !namesMarkedHolder(data);
    return isTaken || retentionOf(data)?.reservedFor
      ? { state: 'settled' }
      : { state: 'due', patch };
  }

  const { namespace, name, uid } = data.spec.claimRef ?? {};
  if (namespace !== old.namespace || name !== old.name)
    return {
      state: 'lost',
      detail: `${titled(ref)} has been given to another claim.`,
    };
  if (uid && uid !== holder?.uid)
    return { state: 'due', patch: reservePatch(data, old) };
  return uid && holder?.deletionTimestamp ? held : { state: 'settled' };
}
