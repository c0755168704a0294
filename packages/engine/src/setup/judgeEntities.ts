import { ID_LABEL, matchesSelector } from '../cluster/graph/labelSelector';
import { toSelection } from '../cluster/readAnnotations';
import { code, listed, sentences } from '../model/util/wording';
import type { AnnotatedEntity, ClusterFacts, LabelSurvey } from './Examination';
import { type GapDraft, toCheck } from './gaps';
import { entitiesCounted, metadataStep } from './judgeCatalog';
import type { EntitiesCheck } from './Setup';

function unclaimedGap(
  { ids }: LabelSurvey,
  entities: readonly AnnotatedEntity[],
): GapDraft | undefined {
  // Of an entity with an invalid annotation there is only the name, which most often is its id.
  const claims = entities.map(({ ref, query }) =>
    toSelection(query ?? { id: ref.split('/').at(-1) }),
  );
  const claimed = new Set(claims.map(({ id }) => id));
  const selectors = claims.flatMap(({ labels }) => (labels ? [labels] : []));
  const unclaimed = ids.filter(
    ({ id, labels }) =>
      !claimed.has(id) &&
      !selectors.some(selector => matchesSelector(labels, selector)),
  );
  if (unclaimed.length === 0) return undefined;
  return {
    code: 'labels.no-entity',
    level: 'note',
    summary: `Objects are labelled for ${entitiesCounted(
      unclaimed.length,
    )} that the catalog does not have.`,
    details: unclaimed.map(
      ({ id, kind, namespace }) =>
        `${code(id)}, as on ${kind} objects${
          namespace ? ` in ${code(namespace)}` : ''
        }.`,
    ),
    fix: [
      metadataStep(
        'Give each label’s value to the entity that owns the objects, in its `catalog-info.yaml`. For the first:',
        'annotations',
        ID_LABEL,
        unclaimed[0].id,
      ),
    ],
  };
}

function describeMatches({ catalog, scan }: ClusterFacts): string | undefined {
  if (!catalog) return undefined;
  const { matched } = catalog;
  if (matched === undefined)
    return 'The cluster has not been searched for entities.';
  const found = `objects were found here for ${entitiesCounted(matched)}.`;
  return scan?.isStale ? `At the last scan, ${found}` : `O${found.slice(1)}`;
}

export function judgeEntities(
  facts: ClusterFacts,
  survey: LabelSurvey | undefined,
): EntitiesCheck {
  const { catalog, scan } = facts;
  const seen = survey?.listed || survey?.ids.length ? survey : undefined;
  const isPartial = Boolean(seen?.unlisted.length);
  const isKnown =
    seen && !scan?.isStale && (!catalog || catalog.matched !== undefined);
  const check = toCheck(
    sentences(
      describeMatches(facts),
      seen
        ? `On workloads, Services and GitOps objects, the label ${code(
            ID_LABEL,
          )} names ${isPartial ? 'at least ' : ''}${entitiesCounted(
            seen.ids.length,
          )}.`
        : 'The labels of its objects were not read.',
    ),
    [
      seen && catalog && unclaimedGap(seen, catalog.entities),
      seen &&
        isPartial && {
          code: 'labels.not-checked',
          level: 'note',
          summary: `The labels of ${listed(
            seen.unlisted,
          )} objects were not all counted.`,
          fix: [
            {
              text: 'If those kinds can be read, there are more objects than this check lists, and nothing needs a fix.',
            },
          ],
        },
    ],
    isKnown ? 'ok' : 'unchecked',
  );
  return { ...check, matched: catalog?.matched, labelled: seen?.ids.length };
}
