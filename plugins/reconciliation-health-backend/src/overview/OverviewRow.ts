import type {
  EntityClusterHealth,
  EntityHealth,
  FindingHeadline,
  OverviewItem,
} from 'backstage-plugin-reconciliation-health-common';
import { IS_DELETED } from 'backstage-plugin-reconciliation-health-common';
import type { DeletionPhase } from 'reconciliation-health-engine';
import { type MayRead, unveil, withoutRepeats } from '../access/unveil';
import type { UnfilteredHealth } from '../access/ViewFilter';
import type { StoredReport } from '../database/ScanResult';
import type { SilencesInForce } from '../database/SilencesInForce';
import { bearsOnHealth } from '../database/storedReports';
import { type Stored, sumUpEntity } from '../health/sumUpEntity';
import { inEnvironments } from '../health/sumUpEnvironments';
import type { IndexedEntity } from './IndexedEntity';
import { rankOf, type RowFinding, toRowFinding } from './RowFinding';

export interface OverviewRow {
  entity: IndexedEntity;
  item: OverviewItem;
  /** The most urgent first. */
  findings: RowFinding[];
  search: {
    /** The clusters that hold some of its objects. */
    foundIn: string[];
    /** Whether every cluster that could hold it was searched in full. */
    isComplete: boolean;
    /** Those that it names and that are not listed. */
    unknownClusters: string[];
    whyNoCluster?: string;
  };
}

export type Fleet = Omit<
  Stored,
  'query' | 'revision' | 'reports' | 'reportedIn' | 'clusterDependencies'
>;

const phasesWorstFirst: DeletionPhase[] = ['blocked', 'deleting', 'deleted'];

/** Goes through `sumUpEntity`, as the entity's own route does, so that the two cannot disagree. */
export function toOverviewRow(
  entity: IndexedEntity,
  facts: {
    fleet: Fleet;
    /** By cluster. */
    reports?: ReadonlyMap<string, StoredReport>;
    silences: SilencesInForce;
  },
): OverviewRow {
  const summary = sumUp(entity, facts.fleet, facts.reports);
  const findings = summary.findings
    .map(finding =>
      toRowFinding(finding, Boolean(facts.silences.covering(entity, finding))),
    )
    .sort(
      (a, b) =>
        rankOf(a) - rankOf(b) ||
        a.sufferingSince.localeCompare(b.sufferingSince),
    );
  const clusters = summary.clusters.filter(
    cluster =>
      cluster.stale ||
      cluster.deletion.phase !== 'active' ||
      bearsOnHealth({ ...cluster, findings: [] }) ||
      findings.some(finding => finding.cluster === cluster.name),
  );
  return {
    entity,
    findings,
    search: searchOf(summary, facts.fleet),
    item: {
      entityRef: entity.ref,
      title: entity.title,
      owner: entity.owners[0],
      system: entity.system,
      health: summary.health,
      clusters: clusters.map(({ name, stale }) => ({ name, stale })),
      environments: summary.environments,
      findingCount: findings.length,
      worstFinding: headlineOf(findings.at(0)),
      unknownReason:
        summary.health === 'unknown' ? whyUnknown(summary) : undefined,
      deletion: deletionOf(clusters),
      elsewhere: summary.elsewhere,
    },
  };
}

function searchOf(
  { clusters, selection }: EntityHealth,
  fleet: Fleet,
): OverviewRow['search'] {
  const isSelected = selection.state === 'selected';
  return {
    foundIn: clusters.filter(one => one.objectCount > 0).map(one => one.name),
    isComplete:
      isSelected &&
      clusters.length > 0 &&
      !clusters.some(
        one => one.stale || one.notChecked.some(gap => gap.needed),
      ),
    unknownClusters: clusters
      .filter(
        ({ missing, name }) =>
          missing && !fleet.clusters.some(one => one.name === name),
      )
      .map(({ name }) => name),
    whyNoCluster: isSelected ? selection.whyNoCluster : undefined,
  };
}

function sumUp(
  {
    invalidReason,
    query,
    queryHash,
    revision,
    clusterDependencies,
  }: IndexedEntity,
  fleet: Fleet,
  stored: ReadonlyMap<string, StoredReport> = new Map(),
): UnfilteredHealth {
  if (invalidReason !== undefined) {
    const selection = { state: 'invalid', message: invalidReason } as const;
    return { health: 'unknown', findings: [], clusters: [], selection };
  }
  const reports = new Map(
    [...stored]
      .filter(([, answer]) => answer.queryHash === queryHash)
      .map(([cluster, { report }]) => [cluster, report]),
  );
  return sumUpEntity({
    ...fleet,
    query,
    revision,
    reports,
    clusterDependencies,
    reportedIn: [...stored.keys()],
  });
}

/** A row for one reader, headed by the most urgent of the findings that they have asked for. */
export function rowAsSeen(
  row: OverviewRow,
  mayRead: MayRead,
  isWanted?: (finding: RowFinding) => boolean,
): OverviewRow {
  if (!row.findings.some(({ veil }) => veil || isWanted)) return row;
  const findings = withoutRepeats(
    row.findings.map(one => unveil(one, mayRead)),
  );
  const worstFinding = headlineOf(
    findings.find(one => isWanted?.(one) ?? true),
  );
  return {
    ...row,
    findings,
    item: { ...row.item, findingCount: findings.length, worstFinding },
  };
}

/** The row as if the entity were in these environments only. Nothing where it is in none of them. */
export function rowIn(
  wanted: readonly string[],
  row: OverviewRow,
): OverviewRow | undefined {
  const { health, environments, findings } = inEnvironments(
    { ...row.item, findings: row.findings },
    wanted,
  );
  if (environments.length === 0) return undefined;
  const clusters = environments.flatMap(one => one.clusters);
  const phase = phasesWorstFirst.find(one =>
    environments.some(({ deletion }) => deletion === one),
  );
  const {
    unknownReason = 'Its objects there do not say how they are doing.',
    deletion,
  } = row.item;
  return {
    ...row,
    findings,
    item: {
      ...row.item,
      health,
      environments,
      clusters: row.item.clusters.filter(({ name }) =>
        clusters.some(one => one.name === name),
      ),
      findingCount: findings.length,
      worstFinding: headlineOf(findings.at(0)),
      unknownReason: health === 'unknown' ? unknownReason : undefined,
      deletion: phase && { phase, since: deletion?.since },
    },
  };
}

function headlineOf(
  finding: RowFinding | undefined,
): FindingHeadline | undefined {
  if (!finding) return undefined;
  const {
    id,
    code,
    severity,
    summary,
    cluster,
    silenced,
    incidentId,
    environments,
  } = finding;
  return {
    id,
    code,
    severity,
    summary,
    cluster,
    silenced,
    incidentId,
    environments,
    since: finding.sufferingSince,
  };
}

function deletionOf(clusters: EntityClusterHealth[]): OverviewItem['deletion'] {
  const [worst] = phasesWorstFirst.flatMap(phase =>
    clusters.filter(({ deletion }) => deletion.phase === phase),
  );
  return worst && { phase: worst.deletion.phase, since: worst.deletion.since };
}

function whyUnknown({ selection, clusters, elsewhere }: EntityHealth): string {
  if (selection.state === 'invalid') return selection.message;
  if (clusters.length === 0)
    return (
      (selection.state === 'selected' && selection.whyNoCluster) ||
      'No cluster is scanned.'
    );
  const missing = clusters.find(cluster => cluster.missing);
  if (missing) return `Cluster \`${missing.name}\` is missing.`;
  if (selection.state === 'pending') return 'It has not been scanned yet.';
  const stale = clusters.find(cluster => cluster.stale);
  if (stale) {
    return stale.scannable
      ? `Cluster \`${stale.name}\` has not been read lately.`
      : `Cluster \`${stale.name}\` cannot be scanned.`;
  }
  for (const { name, notChecked } of clusters) {
    const gap = notChecked.find(({ needed }) => needed);
    if (gap) return `\`${gap.kind}\` was not checked in cluster \`${name}\`.`;
  }
  if (clusters.some(({ objectCount }) => objectCount > 0))
    return 'Its objects do not say how they are doing.';
  if (elsewhere)
    return `It has nothing in its own clusters, but objects in cluster \`${elsewhere[0].cluster}\` match it.`;
  return clusters.some(({ deletion }) => deletion.phase === 'deleted')
    ? IS_DELETED
    : 'No object matches its annotations.';
}
