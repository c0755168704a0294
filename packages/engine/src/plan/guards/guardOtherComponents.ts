import { ID_LABEL } from '../../cluster/graph/labelSelector';
import { verifiedOwnersOf } from '../../cluster/graph/verifiedOwnersOf';
import { titled } from '../../cluster/kinds/named';
import { selectedIn } from '../../cluster/selectMembers';
import { reachable } from '../../model/util/collections';
import { code } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';

/** Consent is given to a team, which may own several components. A plan made for one takes nothing of another. */
export function guardOtherComponents(draft: Draft): void {
  const { graph, request } = draft;
  if (!request.entity) return;
  const { selection } = request.entity;
  const selected = new Set(
    graph.clusters.flatMap(cluster => selectedIn(cluster, selection)),
  );
  for (const object of draft.effects.removal) {
    const lineage = [
      ...reachable([object], one => verifiedOwnersOf(graph, one)),
    ];
    const nearest = lineage.find(
      one =>
        selected.has(one) ||
        (selection.id && one.labels[ID_LABEL] !== undefined),
    );
    const otherId =
      nearest && !selected.has(nearest) ? nearest.labels[ID_LABEL] : undefined;
    // A release whose objects are selected may itself hang from a platform's parent.
    const runsSelected = graph
      .targetsOf(object, 'manages')
      .some(child => selected.has(child));
    const followsOwner =
      nearest !== object &&
      lineage.slice(1).some(owner => draft.effects.removal.has(owner));
    if (
      otherId !== undefined &&
      otherId !== selection.id &&
      !runsSelected &&
      !followsOwner
    ) {
      draft.block(
        'outside-inventory',
        `${titled(object)} would go, but belongs to the component ${code(
          otherId,
        )}.`,
        object,
      );
    }
  }
}
