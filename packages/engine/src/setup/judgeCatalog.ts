import { ID_LABEL } from '../cluster/graph/labelSelector';
import { unique } from '../model/util/collections';
import { code, counted, listed } from '../model/util/wording';
import type { AnnotatedEntity } from './Examination';
import { type GapDraft, toCheck } from './gaps';
import type { CatalogCheck, FixStep } from './Setup';

/** @public */
export interface EntityStanding extends AnnotatedEntity {
  /** `unmatched` needs proof: each cluster that could hold it was searched in full. */
  state: 'matched' | 'unmatched' | 'not-searched' | 'deleted';
  /** Those that it names and that are not scanned. */
  unknownClusters?: readonly string[];
  /** The clusters, other than its own, in which objects match it. */
  elsewhere?: readonly string[];
  /** Why it is looked for in no cluster, with the way out. */
  whyNoCluster?: string;
}

export function metadataStep(
  text: string,
  field: 'labels' | 'annotations',
  key: string,
  value: string,
): FixStep {
  // A JSON string is valid YAML, and keeps a name such as 123 or no a string.
  const snippet = `metadata:\n  ${field}:\n    ${key}: ${JSON.stringify(
    value,
  )}`;
  return { text, snippet };
}

export function entitiesCounted(count: number): string {
  return count === 1 ? '1 entity' : `${count} entities`;
}

function describeSought({
  ref,
  query = {},
  elsewhere,
}: EntityStanding): string {
  const { id, namespaces } = query;
  const argoApplication = query.argoName ?? query.argoSelector;
  const selector = query.labelSelector ?? (id && `${ID_LABEL}=${id}`);
  const sought = [
    selector && `objects labelled ${code(selector)}`,
    argoApplication && `the Argo CD Application ${code(argoApplication)}`,
  ].filter(Boolean);
  const where = namespaces?.length ? ` in ${listed(namespaces.map(code))}` : '';
  const strays = elsewhere?.length
    ? ` Some are in ${listed(
        elsewhere.map(code),
      )}, so add that to its clusters.`
    : '';
  return `${code(ref)} selects ${sought.join(' and ')}${where}.${strays}`;
}

function unmatchedGap(unmatched: EntityStanding[], isAll: boolean): GapDraft {
  const byId = unmatched.find(({ query }) => query?.id && !query.labelSelector);
  const [owner] = unmatched.flatMap(({ query }) => query?.consentedTo ?? []);
  return {
    code: 'entities.unmatched',
    // One that is not deployed yet is no fault. With no match at all, there is nothing to show.
    level: isAll ? 'fault' : 'note',
    summary: `No object matches the annotations of ${entitiesCounted(
      unmatched.length,
    )}.`,
    details: unmatched.map(describeSought),
    fix: [
      byId?.query?.id &&
        metadataStep(
          `Label each one’s Deployment, HelmRelease or other top-level objects. For ${code(
            byId.ref,
          )}:`,
          'labels',
          ID_LABEL,
          byId.query.id,
        ),
      {
        text: 'To use labels that the objects already have, give the entity `backstage.io/kubernetes-label-selector`. For Argo CD, give it `argocd/app-name`. One that is not deployed yet needs no fix.',
      },
      owner &&
        metadataStep(
          '`requireConsentToView` is on, so the objects or their namespace must also name the entity’s owner:',
          'annotations',
          'reconciliation-health/owners',
          owner,
        ),
    ].flatMap(step => step || []),
  };
}

const noEntityGap: GapDraft = {
  code: 'entities.none',
  level: 'fault',
  summary: 'No entity says which objects are its own, so nothing is shown.',
  fix: [
    metadataStep(
      'Annotate a component in its `catalog-info.yaml`:',
      'annotations',
      ID_LABEL,
      'my-component',
    ),
    metadataStep(
      'Put the same label on its Deployment, HelmRelease or other top-level objects:',
      'labels',
      ID_LABEL,
      'my-component',
    ),
  ],
};

/**
 * Whether the entities find their objects, over all of these clusters.
 * @public
 */
export function judgeCatalog(
  entities: readonly EntityStanding[],
  clusters: readonly string[] = [],
): CatalogCheck {
  const thoseThatAre = (state: EntityStanding['state']) =>
    entities.filter(
      one => one.query && !one.whyNoCluster && one.state === state,
    );
  const annotated = entities.length;
  const matched = thoseThatAre('matched').length;
  const invalid = entities.filter(({ query }) => !query);
  const unmatched = thoseThatAre('unmatched');
  const astray = entities.filter(one => one.unknownClusters?.length);
  const homeless = entities.filter(one => one.whyNoCluster);
  const unsearched = thoseThatAre('not-searched').filter(
    one => !one.unknownClusters?.length,
  );
  const check = toCheck(
    annotated === 0
      ? 'No annotated entity was found.'
      : `Objects were found for ${matched} of ${entitiesCounted(
          annotated,
        )} with annotations.`,
    [
      annotated === 0 && noEntityGap,
      invalid.length > 0 && {
        code: 'entities.invalid',
        level: 'fault',
        summary: `An annotation is invalid on ${entitiesCounted(
          invalid.length,
        )}.`,
        details: invalid.map(
          ({ ref, invalidReason }) => `${code(ref)}: ${invalidReason}`,
        ),
        fix: [{ text: 'Correct it in the entity’s `catalog-info.yaml`.' }],
      },
      astray.length > 0 && {
        code: 'entities.unknown-cluster',
        level: 'fault',
        summary: `A cluster that is not scanned is named by ${entitiesCounted(
          astray.length,
        )}.`,
        details: astray.map(
          ({ ref, unknownClusters = [] }) =>
            `${code(ref)} names ${listed(unknownClusters.map(code))}.`,
        ),
        fix: [
          {
            text: `Correct the entity’s annotation or \`dependsOn\`, or add the cluster to the Kubernetes plugin or to \`reconciliationHealth.clusters\`. Backstage knows ${counted(
              clusters.length,
              'cluster',
            )}${clusters.length > 0 ? ': ' : ''}${listed(clusters.map(code))}.`,
          },
        ],
      },
      homeless.length > 0 && {
        code: 'entities.no-cluster',
        level: homeless.length === annotated ? 'fault' : 'note',
        summary: `No cluster is searched for ${entitiesCounted(
          homeless.length,
        )}.`,
        details: homeless.map(({ ref }) => code(ref)),
        fix: unique(homeless.flatMap(one => one.whyNoCluster ?? [])).map(
          text => ({ text }),
        ),
      },
      unsearched.length > 0 && {
        code: 'entities.not-searched',
        level: 'unchecked',
        summary: `For ${entitiesCounted(
          unsearched.length,
        )}, no object was found so far, and not every cluster was searched in full.`,
        details: unsearched.map(describeSought),
        fix: [
          {
            text: 'Close the clusters’ gaps first. Where a cluster is read by namespace, the entity must name its own in `backstage.io/kubernetes-namespace`. An entity that was just added is searched for within a minute.',
          },
        ],
      },
      unmatched.length > 0 &&
        unmatchedGap(unmatched, unmatched.length === annotated),
    ],
  );
  return { ...check, annotated, matched };
}
