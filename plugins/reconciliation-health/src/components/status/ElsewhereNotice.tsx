import {
  type EntityHealth,
  entityAnnotations,
  leftElsewhere,
} from 'backstage-plugin-reconciliation-health-common';
import { Notice } from '../common/Notice';
import { Sentence } from '../common/Sentence';

/** Shown where the entity could otherwise be taken for gone, or for not deployed. */
export function ElsewhereNotice({ clusters, elsewhere }: EntityHealth) {
  const seemsGone =
    clusters.every(({ objectCount }) => objectCount === 0) ||
    clusters.some(({ deletion }) => deletion.phase !== 'active');
  if (!elsewhere || !seemsGone) return null;
  return (
    <Notice look="warning" title="Objects in other clusters match this entity">
      <Sentence
        text={[
          ...elsewhere.map(one => leftElsewhere(one).message),
          `To see and act on them, name all its clusters in the annotation \`${entityAnnotations.clusters}\`.`,
        ].join(' ')}
      />
    </Notice>
  );
}
