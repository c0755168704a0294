import type {
  Cause,
  EntityFinding,
  FindingHeadline,
} from 'backstage-plugin-reconciliation-health-common';
import { severitiesWorstFirst } from 'reconciliation-health-engine';
import { hash } from '../util/hash';
import { causeKeyOf } from '../scan/causeKeyOf';

/** What the overview keeps of a finding. Never its evidence, which may hold log lines. */
export type RowFinding = FindingHeadline &
  Pick<Cause, 'key' | 'advice' | 'ref'>;

/** `silenced` holds the keys of causes. */
export function toRowFinding(
  finding: EntityFinding,
  silenced?: ReadonlySet<string>,
): RowFinding {
  const { id, code, severity, summary, cluster, advice } = finding;
  const key = causeKeyOf(cluster, hash(id));
  return {
    id,
    code,
    severity,
    summary,
    cluster,
    since: finding.since ?? finding.firstSeenAt,
    silenced: silenced?.has(key) ?? false,
    key,
    advice,
    ref: finding.chain.at(-1),
  };
}

/** Lowest for the most urgent; always one digit. */
export function rankOf({ silenced, severity }: FindingHeadline): number {
  return (
    (silenced ? severitiesWorstFirst.length : 0) +
    severitiesWorstFirst.indexOf(severity)
  );
}
