import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { Secret } from '../../cluster/kinds/core/Secret';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';
import { formatRef, toRef } from '../../model/Ref';
import { compareText, unique } from '../../model/util/collections';
import { code } from '../../model/util/wording';
import type { Draft } from '../Draft';
import type { PlanStep } from '../Plan';
import { waitUntilGone } from '../waitSteps';
import {
  claimsNamedAfter,
  claimsPutAtRisk,
  hasUnknownEffect,
} from './claimsAtRisk';
import { keepCooperativeData } from './keepCooperativeData';
import { marksFor } from './markPatch';
import { isRetained, reserveStep, retainStep } from './retention';

export interface KeptVolume {
  claim: PersistentVolumeClaim;
  volume: PersistentVolume;
}

export interface DataSteps {
  /** They come before any step that could free a claim. */
  retain: PlanStep[];
  /** The volumes whose claim goes while its namespace stays. */
  reservable: KeptVolume[];
  /** Reserve the data of cooperative kinds, once its holders have gone. */
  afterRemoval: PlanStep[];
}

/** Binding writes the volume first, so for a moment only the volume knows of it. */
export function boundVolumeOf(
  graph: ClusterGraph,
  claim: PersistentVolumeClaim,
): PersistentVolume | undefined {
  if (claim.spec.volumeName)
    return graph.targetsOf(claim, 'binds').find(PersistentVolume.is);
  return graph
    .list(PersistentVolume)
    .find(({ spec }) => claim.uid && spec.claimRef?.uid === claim.uid);
}

/** A claim's volume, where the volume agrees. */
function volumeOf(
  draft: Draft,
  claim: PersistentVolumeClaim,
): PersistentVolume | undefined {
  if (!draft.requireRead(PersistentVolume)) return undefined;
  const volume = boundVolumeOf(draft.graph, claim);
  const { volumeName } = claim.spec;
  if (
    volume &&
    (volume.spec.claimRef?.uid ||
      !claim.uid ||
      (draft.graph.isFromFile &&
        claim.status.phase !== 'Pending' &&
        !draft.request.asker))
  )
    return volume;
  if (
    volumeName &&
    (claim.status.phase !== 'Lost' ||
      draft.graph.get(PersistentVolume, undefined, volumeName))
  ) {
    draft.block(
      'volume-not-verified',
      `${titled(claim)} names volume ${code(
        volumeName,
      )}, but no such volume is bound to it, so its data cannot be retained.`,
      claim,
    );
  } else if (!volumeName && claim.status.phase === 'Bound') {
    draft.block(
      'volume-not-verified',
      `${titled(claim)} is bound, but does not say to which volume.`,
      claim,
    );
  }
  return undefined;
}

export function noteUnknownEffects(draft: Draft): void {
  for (const object of draft.removal) {
    if (!hasUnknownEffect(draft, object)) continue;
    const message = `What the controller of ${named(
      object,
    )} does when it is deleted is not known. It may delete disks, databases or backups.`;
    draft.cannotForesee(formatRef(object), message);
    draft.volumes.push({
      holder: toRef(object),
      fate: 'unknown',
      note: message,
    });
    for (const claim of claimsNamedAfter(draft, object))
      if (!draft.removal.has(claim)) draft.exposedClaims.add(claim);
  }
}

/** Every claim that could lose its volume through this plan. */
export function claimsToRetain(draft: Draft): PersistentVolumeClaim[] {
  return unique([
    ...draft.removal,
    ...claimsPutAtRisk(draft),
    ...draft.exposedClaims,
  ])
    .filter(PersistentVolumeClaim.is)
    .sort((a, b) => compareText(a.key, b.key));
}

function describeKept(
  draft: Draft,
  { claim, volume }: KeptVolume,
): { note: string; reservable: boolean } {
  const { graph, removal } = draft;
  const isGoing = (object: ClusterObject | undefined) =>
    object && (removal.has(object) || object.deletionTimestamp);
  if (isGoing(volume))
    return {
      note: 'The disk is retained, but its PersistentVolume object goes. Note where the disk is before you go on.',
      reservable: false,
    };
  if (!removal.has(claim))
    return {
      note: 'The claim stays for now. Its volume is retained in case it goes.',
      reservable: false,
    };
  const pod = graph.sourcesOf(claim, 'owns').find(Pod.is);
  if (pod && !pod.owners.some(({ kind }) => kind === 'StatefulSet'))
    return {
      note: 'Retained. Its claim was named after a pod, so none will ask for it again.',
      reservable: false,
    };
  if (isGoing(graph.get(Namespace, undefined, claim.namespace))) {
    return {
      note: 'Retained. Its namespace goes, so it stays released until its owners reattach it.',
      reservable: false,
    };
  }
  return {
    note: `Retained, and reserved for the next claim named ${code(
      claim.name,
    )}.`,
    reservable: true,
  };
}

function noteUntouchedClaims(draft: Draft, retained: ClusterObject[]): void {
  const mounted = unique(
    [...draft.removal].flatMap(object =>
      draft.graph.targetsOf(object, 'mounts'),
    ),
  );
  for (const claim of mounted
    .filter(one => !retained.includes(one))
    .sort((a, b) => compareText(a.key, b.key))) {
    draft.wishRead(PersistentVolume);
    const [volume] = draft.graph.targetsOf(claim, 'binds');
    draft.volumes.push({
      claim: toRef(claim),
      ...(volume ? { volume: toRef(volume) } : {}),
      fate: 'kept',
      note: 'The claim is not touched.',
    });
  }
}

/** A volume object that goes without its claim takes the disk with it, unless it is retained. */
export function guardBareVolumes(draft: Draft): void {
  for (const volume of [...draft.removal].filter(PersistentVolume.is)) {
    if (isRetained(volume) || draft.graph.sourcesOf(volume, 'binds').length > 0)
      continue;
    draft.block(
      'destroys-data',
      `${titled(
        volume,
      )} would go, and does not have the reclaim policy Retain.`,
      volume,
    );
  }
}

/** Settles the fate of all data that the removal reaches. */
export function keepData(draft: Draft): DataSteps {
  noteUnknownEffects(draft);
  guardBareVolumes(draft);
  const claims = claimsToRetain(draft);
  const steps: DataSteps = {
    ...keepCooperativeData(draft, [...draft.removal]),
    reservable: [],
  };
  for (const claim of claims) {
    const volume = volumeOf(draft, claim);
    if (!volume) continue;
    const { note, reservable } = describeKept(draft, { claim, volume });
    const isExposed = draft.exposedClaims.has(claim);
    draft.volumes.push({
      claim: toRef(claim),
      volume: toRef(volume),
      fate: isExposed ? 'unknown' : 'kept',
      size: volume.spec.capacity?.storage,
      note: isExposed
        ? `${note} A hook or an operator may still change what is on it.`
        : note,
      mustRetain: true,
    });
    steps.retain.push(retainStep(volume, claim, marksFor(draft, claim)));
    if (reservable) steps.reservable.push({ claim, volume });
  }
  noteUntouchedClaims(draft, claims);
  return steps;
}

/** Each volume is reserved as soon as its claim has gone, before anything can create that claim again. */
export function reservationSteps(kept: readonly KeptVolume[]): PlanStep[] {
  return kept.flatMap(({ claim, volume }) => [
    waitUntilGone(claim, [claim], `Wait until ${named(claim)} has gone.`),
    reserveStep(volume, claim),
  ]);
}

export function warnOfLostKeys(draft: Draft, data: DataSteps): void {
  const secret = [...draft.removal].find(
    object => Secret.is(object) && !draft.bookkeeping.has(object),
  );
  if (!secret || data.retain.length === 0) return;
  draft.warn(
    'secrets-go',
    'Secrets go too. Where passwords or keys were generated, new ones will not open the retained data: save them first.',
    secret,
  );
}
