import type {
  Cause,
  FindingHeadline,
} from 'backstage-plugin-reconciliation-health-common';
import {
  type Finding,
  severitiesWorstFirst,
  type Veil,
} from 'reconciliation-health-engine';
import type { FindingNotes, StoredFinding } from '../database/ScanResult';
import { causeKeyOf } from '../scan/causeKeyOf';
import { hash } from '../util/hash';

/** What the overview keeps of a finding. Never its evidence, which may hold log lines. */
export interface RowFinding
  extends FindingHeadline,
    Pick<Cause, 'key' | 'advice' | 'ref'> {
  /** For where several suffer from it. */
  title: string;
  /** When its incident began for the entity. */
  sufferingSince: string;
  veil?: Veil<Partial<RowFinding>>;
}

function wordingOf(finding: Finding & FindingNotes, cluster: string) {
  const { id, code, summary, advice, title = summary, chain } = finding;
  return {
    id,
    code,
    summary,
    advice,
    title,
    key: causeKeyOf(cluster, hash(id)),
    ref: chain.at(-1),
  };
}

export function toRowFinding(
  finding: StoredFinding & { cluster: string },
  silenced: boolean,
): RowFinding {
  const {
    severity,
    cluster,
    environments,
    incident,
    veil,
    since = finding.firstSeenAt,
  } = finding;
  return {
    ...wordingOf(finding, cluster),
    severity,
    cluster,
    environments,
    since,
    silenced,
    incidentId: incident?.id,
    sufferingSince: incident?.since ?? since,
    veil: veil && { ...veil, otherwise: wordingOf(veil.otherwise, cluster) },
  };
}

/** Lowest for the most urgent; always one digit. */
export function rankOf({
  silenced,
  severity,
}: Pick<FindingHeadline, 'silenced' | 'severity'>): number {
  return (
    (silenced ? severitiesWorstFirst.length : 0) +
    severitiesWorstFirst.indexOf(severity)
  );
}

export function toCause(
  { title, sufferingSince, veil, ...finding }: RowFinding,
  stale: boolean,
): Cause {
  return { ...finding, entities: [], entityCount: 0, stale };
}
