import { prunesOnDeletion } from '../../cluster/cascade';
import type { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import type { Draft } from '../draft/Draft';
import { guardOwnAccess, whatAccessIsMissing } from './fluxAccess';

/** Blocks where deleting the Kustomization would not get its objects removed. */
export function guardPrune(
  draft: Draft,
  kustomization: Kustomization,
  isSpared: (object: ClusterObject) => boolean,
): void {
  if (kustomization.deletionTimestamp) return;
  const reason =
    (kustomization.spec.suspend && 'it is suspended. Resume it first') ||
    (!prunesOnDeletion(kustomization) &&
      'it is set not to prune when it is deleted') ||
    whatAccessIsMissing(draft, kustomization);
  if (reason)
    draft.block(
      'uninstall-skipped',
      `Flux would leave the objects of ${named(
        kustomization,
      )} behind, because ${reason}.`,
      kustomization,
    );
  guardOwnAccess(draft, kustomization, isSpared);
}
