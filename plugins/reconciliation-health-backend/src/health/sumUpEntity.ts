import { entityAnnotations } from 'backstage-plugin-reconciliation-health-common';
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
import { Environment } from '../config/Environment';
import type { StoredCluster } from '../database/ClusterStore';
import type { EntityReport } from '../database/ScanResult';
import { bearsOnHealth } from '../database/storedReports';
import type { EntityQuery } from '../entities/EntityQuery';
import { sumUpEnvironments } from './sumUpEnvironments';

export interface Stored {
  query: EntityQuery;
  /** Since which the entity has had this query. */
  revision: number;
  clusters: readonly StoredCluster[];
  /** Set on a first start, until the Kubernetes plugin has listed its clusters. */
  mayLackClusters?: boolean;
  reports: ReadonlyMap<string, EntityReport>;
  now: number;
  staleAfterMs: number;
  environments?: readonly Environment[];
}

const unlistedClusters: StoredCluster = {
  name: 'Kubernetes plugin',
  source: 'kubernetes',
  notChecked: [],
  entitiesRevision: 0,
  error:
    'The Kubernetes plugin has not listed its clusters yet, and one of them could hold this entity.',
};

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
  const rank = severitiesWorstFirst;
  return {
    health: worstHealth(speaking.map(({ view }) => view.health)),
    findings: parts
      .flatMap(part => part.findings)
      .sort((a, b) => rank.indexOf(a.severity) - rank.indexOf(b.severity)),
    clusters: parts.map(part => part.view),
    environments: sumUpEnvironments(parts, stored.environments ?? []),
    selection: {
      state: pending ? 'pending' : 'selected',
      labelSelector:
        query.labelSelector ??
        (query.id && `${entityAnnotations.kubernetesId}=${query.id}`),
      namespaces: query.namespaces,
      argoApplication: query.argoName ?? query.argoSelector,
      consentRequired: query.consentedTo !== undefined,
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
  const { query, clusters } = stored;
  const reports = new Map(
    [...stored.reports].filter(([name]) => clusters.some(c => c.name === name)),
  );
  const linked = clusters.filter(
    ({ name }) =>
      !query.clusters?.includes(name) &&
      (reports.has(name) || hubsOf(name, reports).length > 0),
  );
  const candidates = query.clusters
    ?.map(name => clusters.find(c => c.name === name) ?? unknownCluster(name))
    .concat(linked) ?? [
    ...clusters,
    ...(stored.mayLackClusters ? [unlistedClusters] : []),
  ];
  return candidates.map(cluster => partIn(cluster, { ...stored, reports }));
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

function partIn(cluster: StoredCluster, stored: Stored) {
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

  const { findings, answersFor, environments, ...summary } = report;
  const view: UnfilteredHealth['clusters'][number] = {
    ...summary,
    health: inDoubt ? worstHealth([report.health, 'unknown']) : report.health,
    name,
    observedAt:
      observedAt === undefined ? null : new Date(observedAt).toISOString(),
    stale,
    scannable: unscannableReason === undefined,
    error: unscannableReason ?? cluster.error,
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

function unknownCluster(name: string): StoredCluster {
  return {
    name,
    source: 'config',
    notChecked: [],
    entitiesRevision: 0,
    unscannableReason:
      `No cluster of this name is scanned. Correct the annotation ${entityAnnotations.cluster}, or add the ` +
      'cluster to the Kubernetes plugin or to reconciliationHealth.clusters.',
  };
}
