import { StoredRetainedData } from '../../database/RetainedDataStore';
import { OpenFinding, StoredReport } from '../../database/ScanResult';
import { StoredSufferer } from '../../database/StoredSufferer';
import { removal, Write } from '../../database/rows/statements';
import {
  FindingRow,
  ReportRow,
  RetainedDataRow,
  SuffererRow,
} from '../../database/tables';
import { hash } from '../../util/hash';

export interface Diff<T> {
  put: [key: string, value: T][];
  removed: string[];
}

export function findingWrites(
  cluster: string,
  { put, removed }: Diff<OpenFinding>,
  now: number,
): Write[] {
  const rows = put.map(
    ([id, { finding, firstSeenAt, ties }]): FindingRow => ({
      cluster,
      finding_key: hash(id),
      first_seen_at: firstSeenAt,
      resolved_at: null,
      code: finding.code,
      severity: finding.severity,
      finding: JSON.stringify(finding),
      hub_ties: ties ? JSON.stringify(ties) : null,
    }),
  );
  return [
    {
      ...removal(
        'findings',
        { cluster, resolved_at: null },
        'finding_key',
        removed.map(hash),
      ),
      set: { resolved_at: now },
    },
    {
      table: 'findings',
      rows,
      key: ['cluster', 'finding_key', 'first_seen_at'],
    },
  ];
}

export function reportWrites(
  cluster: string,
  { put, removed }: Diff<StoredReport>,
  now: number,
): Write[] {
  const rows = put.map(
    ([entityRef, { queryHash, report }]): ReportRow => ({
      entity_ref: entityRef,
      cluster,
      query_hash: queryHash,
      health: report.health,
      report: JSON.stringify(report),
      changed_at: now,
    }),
  );
  return [
    removal('reports', { cluster }, 'entity_ref', removed),
    { table: 'reports', rows, key: ['entity_ref', 'cluster'] },
  ];
}

export function suffererWrites(sufferers: readonly StoredSufferer[]): Write[] {
  const ids = new Set(sufferers.map(({ incidentId }) => incidentId));
  const rows = sufferers.map(
    (one): SuffererRow => ({
      id: one.id,
      incident_id: one.incidentId,
      cluster: one.cluster,
      entity_ref: one.entityRef,
      ended_at: one.end?.at ?? null,
      sufferer: JSON.stringify(one),
    }),
  );
  return [
    {
      table: 'incidents',
      rows: [...ids].map(id => ({ id })),
      key: ['id'],
      keepsOld: true,
    },
    { table: 'sufferers', rows, key: ['id'] },
  ];
}

export function retainedWrites(
  cluster: string,
  { put, removed }: Diff<StoredRetainedData>,
): Write[] {
  const idOf = (key: string) => hash(JSON.stringify([cluster, key]));
  const rows = put.map(
    ([key, data]): RetainedDataRow => ({
      id: idOf(key),
      cluster,
      entity_ref: indexableRef(data.entityRef),
      data: JSON.stringify(data),
    }),
  );
  const owners = put.flatMap(([key, data]) =>
    [...new Set(data.owners)].map(owner => ({
      data_id: idOf(key),
      owner_key: hash(owner),
    })),
  );
  return [
    removal(
      'retained_data_owners',
      {},
      'data_id',
      [...removed, ...put.map(([key]) => key)].map(idOf),
    ),
    removal('retained_data', {}, 'id', removed.map(idOf)),
    { table: 'retained_data', rows, key: ['id'] },
    {
      table: 'retained_data_owners',
      rows: owners,
      key: ['owner_key', 'data_id'],
      keepsOld: true,
    },
  ];
}

/** The ref comes from an annotation, and one that PostgreSQL refuses would keep the whole scan from being stored. */
function indexableRef(ref = ''): string | null {
  return /^[!-~]{1,800}$/.test(ref) ? ref.toLowerCase() : null;
}
