import { argoSyncOptionsOf, prunedWith } from '../../cluster/cascade';
import { isSystemNamespace } from '../../cluster/graph/systemNamespaces';
import { Application } from '../../cluster/kinds/argo/Application';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import type { Draft, DraftPatch } from '../draft/Draft';
import { setAnnotations, testIdentity } from '../draft/jsonPatch';

function optOutOf(
  manager: ClusterObject,
  object: ClusterObject,
): Record<string, string> {
  if (!Application.is(manager))
    return { [`${Kustomization.group}/prune`]: 'disabled' };
  const others = argoSyncOptionsOf(object).filter(
    option => option && !option.startsWith('Delete='),
  );
  return {
    'argocd.argoproj.io/sync-options': [...others, 'Delete=false'].join(','),
  };
}

/** Takes what is to stay out of the cascade of these parents. Helm has no such switch, so a release is left to the guards. */
export function optOutSteps(
  draft: Draft,
  managers: readonly ClusterObject[],
  isSpared: (object: ClusterObject) => boolean,
): DraftPatch[] {
  const { graph, request } = draft;
  return managers
    .filter(manager => Application.is(manager) || Kustomization.is(manager))
    .flatMap(manager =>
      prunedWith(graph, manager)
        .filter(
          object =>
            isSpared(object) &&
            graph.sourcesOf(object, 'manages').includes(manager),
        )
        // An inventory that holds a system namespace is a mistake to be corrected, not worked around.
        .filter(
          object =>
            !(
              Namespace.is(object) &&
              isSystemNamespace(
                graph.of(object),
                object.name,
                request.systemNamespaces,
              )
            ),
        )
        .map((object): DraftPatch => {
          draft.effects.optedOut.add(object);
          return {
            verb: 'patch',
            purpose: 'spare',
            ref: toRef(object),
            why: `Spare ${named(object)} when ${named(manager)} is deleted.`,
            patch: [
              testIdentity(object),
              ...setAnnotations(optOutOf(manager, object)),
            ],
            mustHold: true,
          };
        }),
    );
}
