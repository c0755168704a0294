import {
  hasArgoCascade,
  isSparedByArgo,
  isSparedByKustomize,
  prunesOnDeletion,
} from '../../cluster/cascade';
import { deploysLocally, inventoryOf } from '../../cluster/graph/inventoryOf';
import { isVerifiedManager } from '../../cluster/graph/verifiedOwnersOf';
import { Application } from '../../cluster/kinds/argo/Application';
import type { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named, titled } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { formatRef } from '../../model/Ref';
import { isDefined, unique } from '../../model/util/collections';
import type { Draft } from '../Draft';

/** The live objects that a Kustomization or an Application lists. */
export function liveInventoryOf(
  draft: Draft,
  root: Application | Kustomization,
): ClusterObject[] {
  if (!deploysLocally(root)) {
    draft.block(
      'remote-members',
      `${titled(
        root,
      )} deploys to another cluster, so what it holds cannot be checked here.`,
      root,
    );
  }
  return inventoryOf(root)
    .map(ref => draft.lookUp(ref))
    .filter(isDefined);
}

export function noteArgoHooks(draft: Draft, application: Application): void {
  if (
    application.finalizers.some(finalizer =>
      /^(?:pre|post)-delete-finalizer/.test(finalizer),
    )
  ) {
    draft.cannotForesee(
      `${formatRef(application)} hooks`,
      `Argo CD runs the delete hooks that Git holds for ${named(
        application,
      )}. What they do is not known.`,
    );
  }
}

function argoCascade(draft: Draft, application: Application): ClusterObject[] {
  const listed = liveInventoryOf(draft, application);
  noteArgoHooks(draft, application);
  if (!hasArgoCascade(application)) return [];
  // Argo CD deletes whatever carries its tracking id, listed or not.
  const doomed = unique([
    ...listed,
    ...draft.graph.targetsOf(application, 'manages'),
  ]).filter(
    object =>
      !isSparedByArgo(application, object) && !draft.optedOut.has(object),
  );
  for (const object of doomed) {
    const other = draft.graph
      .sourcesOf(object, 'manages')
      .find(
        manager =>
          manager !== application &&
          isVerifiedManager(draft.graph, manager, object),
      );
    if (other)
      draft.block(
        'outside-inventory',
        `${titled(application)} would delete ${named(object)}, which ${named(
          other,
        )} manages too.`,
        object,
      );
  }
  return doomed;
}

/** What goes when a Kustomization or an Application is deleted. */
export function gitOpsCascade(
  draft: Draft,
  root: Application | Kustomization,
): ClusterObject[] {
  if (Application.is(root)) return argoCascade(draft, root);
  const listed = liveInventoryOf(draft, root);
  // Flux prunes only what still carries its labels.
  return prunesOnDeletion(root)
    ? listed.filter(
        object =>
          isVerifiedManager(draft.graph, root, object) &&
          !isSparedByKustomize(object) &&
          !draft.optedOut.has(object),
      )
    : [];
}
