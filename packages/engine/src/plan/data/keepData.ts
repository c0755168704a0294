import { verifiedOwnersOf } from '../../cluster/graph/verifiedOwnersOf';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import type { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';
import { type Ref, toRef } from '../../model/Ref';
import { compareText, reachable, unique } from '../../model/util/collections';
import { formatSize } from '../../model/util/formatSize';
import { code, sentences } from '../../model/util/wording';
import type { Draft, DraftPatch, DraftStep } from '../draft/Draft';
import type { VolumeFate } from '../draft/Plan';
import { sortedRefs } from '../draft/waitSteps';
import {
  boundVolumeOf,
  claimsAtRisk,
  noteUnknownEffects,
} from './claimsAtRisk';
import { keepCooperativeData } from './keepCooperativeData';
import { marksFor } from './markPatch';
import { retainStep } from './retention';

export interface KeptVolume {
  claim: PersistentVolumeClaim;
  volume: PersistentVolume;
  /** The claim, and all that it hangs from. */
  lineage: Ref[];
}

export interface KeptData {
  fates: VolumeFate[];
  /** They come before any step that could free a claim. */
  retain: DraftPatch[];
  /** The volumes whose claim goes or may go, while its namespace stays. */
  reservable: KeptVolume[];
  /** The same for those whose claim is only within the reach of a controller. */
  withinReach: KeptVolume[];
  /** Reserve the data of cooperative kinds, once its holders have gone. */
  afterRemoval: DraftStep[];
  /** Verify that the holders of such data which were only within reach are still there. */
  afterWaking: DraftStep[];
}

const STAYS =
  'The claim stays for now. Its volume is retained in case it goes.';

/** A claim's volume, where the volume agrees. */
function volumeOf(
  draft: Draft,
  claim: PersistentVolumeClaim,
): PersistentVolume | undefined {
  const { request } = draft;
  const graph = draft.graph.of(claim);
  if (!draft.requireRead(PersistentVolume, undefined, claim)) return undefined;
  const volume = boundVolumeOf(graph, claim);
  const { volumeName } = claim.spec;
  const isPreview =
    graph.isFromFile && claim.status.phase !== 'Pending' && !request.asker;
  if (volume && (volume.spec.claimRef?.uid || !claim.uid || isPreview))
    return volume;

  if (
    volumeName &&
    (claim.status.phase !== 'Lost' ||
      graph.get(PersistentVolume, undefined, volumeName))
  )
    draft.block(
      'volume-not-verified',
      `${titled(claim)} names volume ${code(
        volumeName,
      )}, but no such volume is bound to it, so its data cannot be retained.`,
      claim,
    );
  else if (!volumeName && claim.status.phase === 'Bound')
    draft.block(
      'volume-not-verified',
      `${titled(claim)} is bound, but does not say to which volume.`,
      claim,
    );
  return undefined;
}

/** Why no later claim of the same name is to get the volume, if none is. */
function whyNotReserved(
  { graph, effects }: Draft,
  { claim, volume }: KeptVolume,
): string | undefined {
  const isGoing = (object: ClusterObject | undefined) =>
    object && (effects.removal.has(object) || object.deletionTimestamp);
  if (isGoing(volume))
    return 'The disk is retained, but its PersistentVolume object goes. Note where the disk is before you go on.';
  if (!effects.reaches(claim)) return STAYS;
  const pod = graph.sourcesOf(claim, 'owns').find(Pod.is);
  if (pod && !pod.owners.some(({ kind }) => kind === 'StatefulSet'))
    return 'Retained. Its claim was named after a pod, so none will ask for it again.';
  return isGoing(graph.of(claim).get(Namespace, undefined, claim.namespace))
    ? 'Retained. Its namespace goes, so it stays released until its owners reattach it.'
    : undefined;
}

function fateOf(draft: Draft, kept: KeptVolume): VolumeFate {
  const { claim, volume } = kept;
  const { removal, uncertain, exposed } = draft.effects;
  const reserved = `reserved for the next claim named ${code(claim.name)}`;
  const ifRemoved = uncertain.has(claim)
    ? `Retained. If its claim goes, it is ${reserved}.`
    : `Retained, and ${reserved}.`;
  const note =
    whyNotReserved(draft, kept) ?? (removal.has(claim) ? ifRemoved : STAYS);
  const mayChange = exposed.get(claim) === 'code';
  return {
    claim: toRef(claim),
    volume: toRef(volume),
    fate: mayChange ? 'unknown' : 'kept',
    size: formatSize(volume.spec.capacity?.storage),
    note: sentences(
      note,
      mayChange && 'A hook or an operator may still change what is on it.',
    ),
    mustRetain: true,
  };
}

function untouchedClaims(
  draft: Draft,
  retained: ClusterObject[],
): VolumeFate[] {
  const { graph, effects } = draft;
  return unique(
    [...effects.removal].flatMap(object => graph.targetsOf(object, 'mounts')),
  )
    .filter(claim => !retained.includes(claim))
    .sort((a, b) => compareText(a.key, b.key))
    .map(claim => {
      draft.wishRead(PersistentVolume, undefined, claim);
      const [volume] = graph.targetsOf(claim, 'binds');
      return {
        claim: toRef(claim),
        ...(volume ? { volume: toRef(volume) } : {}),
        fate: 'kept',
        note: 'The claim is not touched.',
      };
    });
}

/** The fate of all data that the draft's effects reach, and the steps that keep it. It can be asked more than once. */
export function keepData(draft: Draft): KeptData {
  const { removal } = draft.effects;
  const unknown = noteUnknownEffects(draft);
  const cooperative = keepCooperativeData(draft);
  const claims = claimsAtRisk(draft);
  const kept = claims.flatMap(claim => {
    const volume = volumeOf(draft, claim);
    return volume
      ? [
          {
            claim,
            volume,
            lineage: sortedRefs(
              reachable<ClusterObject>([claim], one =>
                verifiedOwnersOf(draft.graph, one),
              ),
            ),
          },
        ]
      : [];
  });
  const reservable = kept.filter(one => !whyNotReserved(draft, one));
  return {
    fates: [
      ...unknown,
      ...cooperative.fates,
      ...kept.map(one => fateOf(draft, one)),
      ...untouchedClaims(draft, claims),
    ],
    retain: [
      ...cooperative.retain,
      ...kept.map(({ claim, volume }) =>
        retainStep(volume, claim, marksFor(draft, claim)),
      ),
    ],
    reservable: reservable.filter(({ claim }) => removal.has(claim)),
    withinReach: reservable.filter(({ claim }) => !removal.has(claim)),
    afterRemoval: cooperative.afterRemoval,
    afterWaking: cooperative.afterWaking,
  };
}
