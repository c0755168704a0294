import { Namespace } from '../../cluster/kinds/core/Namespace';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import type { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import type { Draft } from './Draft';

/** Asks for the claims that could hold a volume. A namespace that has gone has none, and no binding that would let us look. */
export function requireClaimOf(draft: Draft, volume: PersistentVolume): void {
  const namespace = volume.spec.claimRef?.namespace;
  if (!namespace) return;
  const hasGone =
    draft.wishRead(Namespace, undefined, volume) &&
    !draft.graph.of(volume).get(Namespace, undefined, namespace);
  if (!hasGone) draft.requireRead(PersistentVolumeClaim, namespace, volume);
}
