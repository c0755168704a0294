import {
  entityAnnotations,
  type ObjectsElsewhere,
} from 'backstage-plugin-reconciliation-health-common';
import {
  emptyReport,
  isHelmRecordsGap,
  isRuleErrorGap,
  needsAttention,
  severitiesWorstFirst,
  type HubFinding,
  worstHealth,
} from 'reconciliation-health-engine';
import type { UnfilteredHealth } from '../access/ViewFilter';
import { isStale } from '../clusters/isStale';
import { standingOf } from '../clusters/standingOf';
import { Environment } from '../config/Environment';
import type { EntityReport } from '../database/ScanResult';
import { bearsOnHealth } from '../database/storedReports';
import {
  type Candidate,
  clustersOfEntity,
  type Placement,
  whyNoCluster,
} from './clustersOfEntity';
import { sumUpEnvironments } from './sumUpEnvironments';

export interface Stored extends Placement {
  /** Since which the entity has had this query. */
  revision: number;
  reports: ReadonlyMap<string, EntityReport>;
  now: number;
  staleAfterMs: number;
  environments?: readonly Environment[];
}

/** An entity's health over every cluster that could hold it. */
export function sumUpEntity(stored: Stored): UnfilteredHealth {
  const { query } = stored;
  const parts = partsOf(stored);

  // A first read is waited for only while there is nothing else to show.
  const matched = parts.some(({ view }) => view.objectCount > 0);
  const pending = parts.some(({ view, searched }) =>
    view.stale ? !matched && !view.observedAt && !view.error : !searched,
  );

  // What is left of it in one cluster must not hide how it is doing in another.
  const livesOn = parts.some(
    ({ view }) => view.objectCount > 0 && view.deletion.phase === 'active',
  );
  const speaking = parts.filter(
    ({ view, counts, findings }) =>
      counts &&
      !(
        livesOn &&
        view.deletion.phase === 'deleted' &&
        !view.stale &&
        !findings.some(needsAttention)
      ),
  );
  const elsewhere = elsewhereOf(stored);
  const rank = severitiesWorstFirst;
  return {
    health: worstHealth(speaking.map(({ view }) => view.health)),
    findings: parts
      .flatMap(part => part.findings)
      .sort((a, b) => rank.indexOf(a.severity) - rank.indexOf(b.severity)),
    clusters: parts.map(part => part.view),
    elsewhere: elsewhere.length > 0 ? elsewhere : undefined,
    environments: sumUpEnvironments(parts, stored.environments ?? []),
    selection: {
      state: pending ? 'pending' : 'selected',
      labelSelector:
        query.labelSelector ??
        (query.id && `${entityAnnotations.kubernetesId}=${query.id}`),
      namespaces: query.namespaces,
      argoApplication: query.argoName ?? query.argoSelector,
      consentRequired: query.consentedTo !== undefined,
      whyNoCluster: parts.length === 0 ? whyNoCluster(stored) : undefined,
    },
  };
}

/** `deleted`: only what outlasts a decommission is left. */
export type Presence = 'absent' | 'present' | 'deleted' | 'unknown';

/** By the name of each cluster that could hold the entity. */
export function presenceOf(stored: Stored): Map<string, Presence> {
  return new Map(
    partsOf(stored).map(({ view, searched }): [string, Presence] => {
      if (view.stale || !searched || view.notChecked.some(gap => gap.needed))
        return [view.name, 'unknown'];
      if (view.objectCount === 0) return [view.name, 'absent'];
      return [
        view.name,
        view.deletion.phase === 'deleted' ? 'deleted' : 'present',
      ];
    }),
  );
}

function partsOf(stored: Stored) {
  const { clusters } = stored;
  const reports = new Map(
    [...stored.reports].filter(
      ([name, { isOnlyStrays }]) =>
        !isOnlyStrays && clusters.some(c => c.name === name),
    ),
  );
  const own = clustersOfEntity(stored);
  const linked = clusters.filter(
    cluster =>
      stored.query.clusters &&
      !own.includes(cluster) &&
      (reports.has(cluster.name) || hubsOf(cluster.name, reports).length > 0),
  );
  return [...own, ...linked].map(cluster =>
    partIn(cluster, { ...stored, reports }),
  );
}

function elsewhereOf({ clusters, reports }: Stored): ObjectsElsewhere[] {
  return clusters.flatMap(({ name }) => {
    const objectCount = reports.get(name)?.strayCount;
    return objectCount ? { cluster: name, objectCount } : [];
  });
}

/** The clusters whose roots deploy the entity to this one. */
function hubsOf(cluster: string, reports: Stored['reports']): string[] {
  return [...reports]
    .filter(([, { deploysTo }]) => deploysTo?.includes(cluster))
    .map(([hub]) => hub);
}

/** A hub's scan drops a finding only after the spoke's has stored its own, so both can be stored for a moment. */
function isAnsweredElsewhere(
  finding: HubFinding,
  reports: Stored['reports'],
): boolean {
  return [...reports.values()].some(({ answersFor }) =>
    answersFor?.some(
      ({ cluster, id }) => cluster === finding.cluster && id === finding.id,
    ),
  );
}

function partIn(cluster: Candidate, stored: Stored) {
  const { name, observedAt, unscannableReason } = cluster;
  const report: EntityReport = stored.reports.get(name) ?? {
    ...emptyReport,
    findings: [],
    notChecked: cluster.notChecked
      .filter(gap => !isHelmRecordsGap(gap) && !isRuleErrorGap(gap))
      .map(gap => ({ ...gap, needed: false })),
  };
  const searched =
    (stored.reports.has(name) || cluster.entitiesRevision >= stored.revision) &&
    hubsOf(name, stored.reports).every(hub =>
      report.deployedFrom?.includes(hub),
    );
  const stale =
    unscannableReason !== undefined ||
    isStale(cluster, stored.now, stored.staleAfterMs);
  const inDoubt = stale || !searched;

  const { findings, answersFor, environments, strayCount, ...summary } = report;
  const view: UnfilteredHealth['clusters'][number] = {
    ...summary,
    health: inDoubt ? worstHealth([report.health, 'unknown']) : report.health,
    name,
    observedAt:
      observedAt === undefined ? null : new Date(observedAt).toISOString(),
    stale,
    ...standingOf(cluster),
    ...(cluster.isUnknown && { missing: true }),
  };
  return {
    view,
    searched,
    inDoubt,
    environments,
    counts: inDoubt || bearsOnHealth(report),
    findings: findings
      .map(finding => ({ ...finding, cluster: name }))
      .filter(finding => !isAnsweredElsewhere(finding, stored.reports)),
  };
}
