import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { named } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { claimHolders } from '../../diagnose/deletion/claimHolders';
import { formatRef, toRef } from '../../model/Ref';
import { compareText, unique } from '../../model/util/collections';
import type { Draft } from '../draft/Draft';
import type { VolumeFate } from '../draft/Plan';
import { mayWriteTo } from '../draft/rights';
import { claimsNamedAfter, hasUnknownEffect } from '../removal/operators';

/** Gives the fate of what each unfamiliar custom resource stands for, and exposes the claims that it may reach. */
export function noteUnknownEffects(draft: Draft): VolumeFate[] {
  const { effects } = draft;
  return [...effects.removal]
    .filter(
      object =>
        !effects.destroyed.has(object) && hasUnknownEffect(draft, object),
    )
    .map(object => {
      const note = `What the controller of ${named(
        object,
      )} does when it is deleted is not known. It may delete disks, databases or backups.`;
      draft.cannotForesee(formatRef(object), note);
      effects.expose(
        claimsNamedAfter(draft, object).filter(
          claim => !effects.removal.has(claim),
        ),
        'code',
      );
      return { holder: toRef(object), fate: 'unknown', note };
    });
}

/** Claims that stay for now, but that this removal brings closer to going. */
function claimsPutAtRisk({ graph, effects }: Draft): PersistentVolumeClaim[] {
  return [...effects.removal].flatMap(object =>
    graph
      .targetsOf(object, 'mounts')
      .filter(PersistentVolumeClaim.is)
      .filter(
        claim =>
          (claim.deletionTimestamp &&
            claimHolders(graph, claim).some(holder => holder === object)) ||
          (StatefulSet.is(object) &&
            object.spec.persistentVolumeClaimRetentionPolicy?.whenDeleted ===
              'Delete'),
      ),
  );
}

/** Binding writes the volume first, so for a moment only the volume knows of it. */
export function boundVolumeOf(
  graph: ClusterGraph,
  claim: PersistentVolumeClaim,
): PersistentVolume | undefined {
  if (claim.spec.volumeName)
    return graph.targetsOf(claim, 'binds').find(PersistentVolume.is);
  return graph
    .of(claim)
    .list(PersistentVolume)
    .find(({ spec }) => claim.uid && spec.claimRef?.uid === claim.uid);
}

/** Every claim that could lose its volume through this plan, and those beside it whose volume the asker may retain. */
export function claimsAtRisk(draft: Draft): PersistentVolumeClaim[] {
  const { graph, effects } = draft;
  const beside = effects
    .exposedTo('beside')
    .filter(PersistentVolumeClaim.is)
    .filter(claim => {
      const volume =
        draft.wishRead(PersistentVolume, undefined, claim) &&
        boundVolumeOf(graph, claim);
      return volume && volume.spec.claimRef?.uid && mayWriteTo(draft, volume);
    });
  return unique([
    ...effects.removal,
    ...claimsPutAtRisk(draft),
    ...effects.exposedTo('controller', 'code'),
    ...beside,
  ])
    .filter(PersistentVolumeClaim.is)
    .sort((a, b) => compareText(a.key, b.key));
}
