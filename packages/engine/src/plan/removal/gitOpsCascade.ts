import { hasArgoCascade, prunedWith } from '../../cluster/cascade';
import { inventoryOf } from '../../cluster/graph/inventoryOf';
import { isVerifiedManager } from '../../cluster/graph/verifiedOwnersOf';
import { Application, isFrozen } from '../../cluster/kinds/argo/Application';
import type { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { code } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';
import { searchedKinds } from '../draft/searchedKinds';
import { warnOfMissingApproval } from './argoApproval';
import { noteArgoHooks } from './argoHooks';
import { requireDestination } from './requireDestination';

/** The live objects that a Kustomization or an Application lists. */
export function liveInventoryOf(
  draft: Draft,
  root: Application | Kustomization,
): ClusterObject[] {
  return requireDestination(draft, root)
    ? inventoryOf(draft.graph, root).flatMap(ref => draft.lookUp(ref) ?? [])
    : [];
}

function guardFrozen(draft: Draft, application: Application): void {
  if (
    isFrozen(application) &&
    application.finalizers.some(name => name.includes('.argocd.argoproj.io'))
  )
    draft.block(
      'controller-paused',
      `Argo CD would never finish deleting ${named(
        application,
      )}, because it is marked ${code(
        'argocd.argoproj.io/skip-reconcile',
      )}. Remove that annotation first.`,
      application,
    );
}

/** Argo CD also deletes what it tracks and has yet to list, and a search by the entity's labels would miss that. */
function readTracked(draft: Draft, application: Application): void {
  const destination = draft.graph.destinationOf(application);
  const isBounded = draft.request.entity?.selection.namespaces?.length;
  if (!destination || isBounded || !hasArgoCascade(application)) return;
  for (const kind of searchedKinds)
    draft.wishRead(kind, undefined, destination);
}

/** For a Kustomization or an Application that goes. */
export function preparePrune(
  draft: Draft,
  root: Application | Kustomization,
): void {
  const { graph, effects } = draft;
  liveInventoryOf(draft, root);
  if (!Application.is(root)) return;
  readTracked(draft, root);
  noteArgoHooks(draft, root);
  guardFrozen(draft, root);
  const cascade = prunedWith(graph, root, {
    willOptOut: one => effects.optedOut.has(one),
  });
  warnOfMissingApproval(draft, root, cascade);
  for (const object of cascade) {
    const other = graph
      .sourcesOf(object, 'manages')
      .find(
        manager =>
          manager !== root && isVerifiedManager(graph, manager, object),
      );
    if (other)
      draft.block(
        'outside-inventory',
        `${titled(root)} would delete ${named(object)}, which ${named(
          other,
        )} manages too.`,
        object,
      );
  }
}
