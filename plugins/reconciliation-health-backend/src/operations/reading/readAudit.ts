import { InputError } from '@backstage/errors';
import {
  AuditLog,
  AuditQuery,
  AuditRecord,
  Decision,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { Settings } from '../../config/Settings';
import { createPacer } from '../../util/createPacer';
import { iso } from '../../util/iso';
import { parseTime, TIME_FORMAT } from '../../util/parseTime';
import { type Columns, toCsv } from '../../util/toCsv';
import { OperationStore } from '../store/OperationStore';
import { auditRecordOf } from './auditRecordOf';

const MAX_RECORDS = 10_000;

function readBound(query: AuditQuery, name: 'from' | 'until'): number {
  const time = parseTime(query[name]);
  if (time === undefined)
    throw new InputError(`\`${name}\` must be ${TIME_FORMAT}.`);
  return time;
}

/** All that was open at some time in the period, so that a removal is not missed for having been asked for before it. */
export async function readAudit(
  { db, settings }: { db: Knex; settings: Pick<Settings, 'retentionMs'> },
  query: AuditQuery,
): Promise<AuditLog> {
  const [from, until] = [readBound(query, 'from'), readBound(query, 'until')];
  if (until <= from) throw new InputError('`until` must be after `from`.');
  const store = new OperationStore(db);
  const ids = new Set<string>();
  const pace = createPacer();
  for await (const { heading, conclusion } of store.walk({})) {
    const began = Date.parse(
      heading.approval?.requestedAt ?? heading.startedAt,
    );
    if (
      began < until &&
      (!conclusion || Date.parse(conclusion.endedAt) >= from)
    )
      ids.add(heading.id);
    await pace();
    // An audit that is cut short would pass for a whole one.
    if (ids.size > MAX_RECORDS)
      throw new InputError(
        `The period has more than ${MAX_RECORDS} operations. Export it in shorter parts.`,
      );
  }
  const items: AuditRecord[] = [];
  for (const id of ids) {
    const operation = await store.find({ id });
    if (operation) items.push(auditRecordOf(operation));
    await pace();
  }
  return {
    items: items.sort((a, b) => a.requestedAt.localeCompare(b.requestedAt)),
    completeSince: iso(Date.now() - settings.retentionMs),
  };
}

const decidedBy =
  (wanted: Decision['verdict']) =>
  ({ decisions }: AuditRecord) =>
    decisions
      .filter(({ verdict }) => verdict === wanted)
      .map(({ by }) => by)
      .join(', ');

const columns: Columns<AuditRecord> = {
  Operation: one => one.id,
  Action: one => one.action,
  Entity: one => one.entityRef,
  Target: one => one.target,
  Clusters: one => one.clusters.join(', '),
  Environments: one => one.environments.join(', '),
  'Asked by': one => one.requestedBy,
  'Asked at': one => one.requestedAt,
  Reason: one => one.reason,
  'Approved by': decidedBy('approved'),
  'Rejected by': decidedBy('rejected'),
  'Decided at': one => one.decisions.map(({ at }) => at).join(', '),
  Notes: one =>
    one.decisions
      .flatMap(({ by, note }) => (note ? `${by}: ${note}` : []))
      .join(' | '),
  'Started at': one => one.startedAt,
  'Ended at': one => one.endedAt,
  State: one => one.state,
  'Cancelled by': one => one.cancelledBy,
  Outcome: one => one.outcome,
  Acknowledged: one => one.acknowledged.join(', '),
  Removed: one => one.removed.join(', '),
  'May have gone': one => one.mayHaveGone.join(', '),
  'Data kept': one => one.dataKept.join(', '),
  'Data destroyed': one => one.dataDestroyed.join(', '),
  'Data unknown': one => one.dataUnknown.join(', '),
  Spared: one => one.spared.join(', '),
  Alarms: one => one.alarms.join(' '),
};

export function auditToCsv({ items }: AuditLog): string {
  return toCsv(columns, items);
}
