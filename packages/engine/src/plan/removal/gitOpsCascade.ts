import { prunedWith } from '../../cluster/cascade';
import { inventoryOf } from '../../cluster/graph/inventoryOf';
import { isVerifiedManager } from '../../cluster/graph/verifiedOwnersOf';
import { Application } from '../../cluster/kinds/argo/Application';
import type { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { formatRef } from '../../model/Ref';
import type { Draft } from '../draft/Draft';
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

export function noteArgoHooks(draft: Draft, application: Application): void {
  if (
    application.finalizers.some(finalizer =>
      /^(?:pre|post)-delete-finalizer/.test(finalizer),
    )
  )
    draft.cannotForesee(
      `${formatRef(application)} hooks`,
      `Argo CD runs the delete hooks that Git holds for ${named(
        application,
      )}. What they do is not known.`,
    );
}

/** For a Kustomization or an Application that goes. */
export function preparePrune(
  draft: Draft,
  root: Application | Kustomization,
): void {
  const { graph, effects } = draft;
  liveInventoryOf(draft, root);
  if (!Application.is(root)) return;
  noteArgoHooks(draft, root);
  for (const object of prunedWith(graph, root, {
    willOptOut: one => effects.optedOut.has(one),
  })) {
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
