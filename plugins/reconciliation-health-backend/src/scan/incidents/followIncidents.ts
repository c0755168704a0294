import type { Knex } from 'knex';
import {
  type Account,
  type ComponentReport,
  needsAttention,
} from 'reconciliation-health-engine';
import { IncidentStore } from '../../database/IncidentStore';
import { readLastOutcome } from '../../database/operationsOn';
import type {
  OpenFinding,
  ScanResult,
  StoredFinding,
} from '../../database/ScanResult';
import { NO_ENTITY } from '../../database/StoredSufferer';
import type { StoredEntity } from '../../entities/EntityStore';
import type { Pacer } from '../../util/createPacer';
import { nextSufferers } from './nextSufferers';
import type { EntitySightings, IncidentScan } from './Sighting';
import { withIncidents } from './withIncidents';

/** By entity ref, then by finding id. */
export type Sufferings = ReadonlyMap<
  string,
  ReadonlyMap<string, Pick<Account, 'suffering'>>
>;

/** No entity's health needs Events, but a finding can rest on them alone. */
export function unreadKindsOf(report: ComponentReport | undefined): string[] {
  const gaps = (report?.notChecked ?? []).filter(
    ({ kind, needed }) => needed || kind === 'Event',
  );
  return [...new Set(gaps.map(({ kind }) => kind))].sort();
}

/** The open findings that are in no entity's report. */
export function unclaimedIn({
  findings,
  reports,
}: Pick<ScanResult, 'findings' | 'reports'>): OpenFinding[] {
  const claimed = new Set(
    [...reports.values()].flatMap(({ report }) =>
      report.findings.map(({ id }) => id),
    ),
  );
  return [...findings.values()].filter(
    ({ finding }) => !claimed.has(finding.id),
  );
}

/** Carries a cluster's incidents through one scan, and ties its findings to them. */
export async function followIncidents(
  result: Pick<ScanResult, 'findings' | 'reports' | 'continued'> & {
    sufferings: Sufferings;
  },
  scan: Pick<
    IncidentScan,
    'cluster' | 'now' | 'observedAt' | 'previous' | 'settings' | 'recoveryOf'
  > & {
    db: Knex;
    entities: readonly StoredEntity[];
    pace: Pacer;
  },
): Promise<Pick<ScanResult, 'findings' | 'reports' | 'sufferers'>> {
  const { db, previous } = scan;
  const sightingsOf = (entityRef: string, findings: StoredFinding[] = []) =>
    findings.filter(needsAttention).map(finding => ({
      finding,
      suffering:
        result.sufferings.get(entityRef)?.get(finding.id)?.suffering ?? [],
      answersFor: result.findings.get(finding.id)?.ties?.answersFor ?? [],
    }));
  const entities = new Map<string, EntitySightings>();
  for (const { entityRef, queryHash, revision } of scan.entities) {
    const report = result.reports.get(entityRef)?.report;
    entities.set(entityRef, {
      entityRef,
      queryHash,
      isFirstSearch: revision > previous.status.entitiesRevision,
      unreadKinds: unreadKindsOf(report),
      sightings: sightingsOf(entityRef, report?.findings),
    });
  }
  entities.set(NO_ENTITY, {
    entityRef: NO_ENTITY,
    isFirstSearch: previous.status.observedAt === undefined,
    unreadKinds: [],
    sightings: sightingsOf(
      NO_ENTITY,
      unclaimedIn(result).map(({ finding, firstSeenAt }) => ({
        ...finding,
        firstSeenAt: new Date(firstSeenAt).toISOString(),
      })),
    ),
  });
  const sufferers = await nextSufferers(
    {
      ...scan,
      entities,
      continued: result.continued,
      lastOutcomeOn: sufferer => readLastOutcome(db, sufferer),
      openSufferersIn: clusters => new IncidentStore(db).sufferersIn(clusters),
    },
    scan.pace,
  );
  return withIncidents(result, sufferers);
}
