import { OWNERS_ANNOTATION } from '../../cluster/consent';
import { inventoryOf } from '../../cluster/graph/inventoryOf';
import { isGitOpsNamespace } from '../../cluster/graph/systemNamespaces';
import { verifiedOwnersOf } from '../../cluster/graph/verifiedOwnersOf';
import { findListed } from '../../cluster/holdingsOf';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { Secret } from '../../cluster/kinds/core/Secret';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { reachable } from '../../model/util/collections';
import type { Draft } from '../draft/Draft';
import { hasConsent } from '../draft/rights';

/** Controllers copy a release's labels. Where consent would pass along them, Helm's records have to be asked. */
export function requireReleaseRecords(
  draft: Draft,
  object: ClusterObject,
): void {
  const { graph } = draft;
  if (object.annotations[OWNERS_ANNOTATION] !== undefined) return;
  for (const release of verifiedOwnersOf(graph, object).filter(
    HelmRelease.is,
  )) {
    const passesConsent =
      !object.namespace ||
      [
        ...reachable<ClusterObject>([release], one =>
          verifiedOwnersOf(graph, one),
        ),
      ].some(({ annotations }) => annotations[OWNERS_ANNOTATION] !== undefined);
    if (
      !passesConsent ||
      inventoryOf(graph, release).some(ref => findListed(graph, ref) === object)
    )
      continue;
    const { namespace, storageNamespace } = releaseIdentityOf(release);
    const canDoWithout =
      object.namespace === namespace &&
      // An account that is bound in one namespace can still act there on a release that is stored elsewhere.
      (storageNamespace !== namespace || namespaceConsents(draft, object));
    if (canDoWithout) draft.wishRead(Secret, storageNamespace, object);
    else draft.requireRead(Secret, storageNamespace, object);
  }
}

/** Whether the asker could act on the object even if it were not the release's. */
function namespaceConsents(draft: Draft, object: ClusterObject): boolean {
  const graph = draft.graph.of(object);
  const home = graph.get(Namespace, undefined, object.namespace);
  return (
    home !== undefined &&
    !isGitOpsNamespace(graph, home.name) &&
    hasConsent(draft, home)
  );
}
