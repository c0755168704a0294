import { formatSize } from 'backstage-plugin-reconciliation-health-common';
import { Knex } from 'knex';
import { ViewFilter } from '../access/ViewFilter';
import { derive } from '../access/Visible';
import { Settings } from '../config/Settings';
import { StoredRetainedData } from '../database/RetainedDataStore';
import { inBatches } from '../database/inBatches';
import {
  ClusterRow,
  DataReminderRow,
  RetainedDataRow,
} from '../database/tables';
import { hash } from '../util/hash';
import { Message } from './Message';
import { Outbox } from './Outbox';

const MAX_NAMED = 5;

function describe(
  { origin, size, retainedAt = '' }: StoredRetainedData,
  cluster: string,
): string {
  return `${origin.namespace}/${origin.name} in cluster ${cluster} (${[
    formatSize(size),
    `since ${retainedAt.slice(0, 10)}`,
  ]
    .filter(Boolean)
    .join(', ')})`;
}

/** Queues one message for each owner of data that is due. It belongs in a fenced transaction, and never touches the data. */
export async function remindOfData(
  db: Knex,
  { admins, notifications }: Pick<Settings, 'admins' | 'notifications'>,
  now: number,
): Promise<void> {
  const cutoff = now - notifications.remindOfDataMs;
  const reminders = () => db<DataReminderRow>('data_reminders');
  await reminders().where('reminded_at', '<=', cutoff).delete();
  const rows = await db<RetainedDataRow>('retained_data')
    .whereIn(
      'cluster',
      db<ClusterRow>('clusters').where({ active: true }).select('name'),
    )
    .whereNotIn('id', reminders().select('data_id'))
    .orderBy('id');
  const due = rows.flatMap(({ id, cluster, data: stored }) => {
    const data: StoredRetainedData = JSON.parse(stored);
    return !data.isInUse && Date.parse(data.retainedAt ?? '') <= cutoff
      ? [
          {
            id,
            text: describe(data, cluster),
            owners: data.owners.length > 0 ? data.owners : admins,
          },
        ]
      : [];
  });

  await inBatches(due, batch =>
    reminders().insert(
      batch.map(({ id }) => ({ data_id: id, reminded_at: now })),
    ),
  );
  const messages = derive(ViewFilter.byOwner(due), groups =>
    groups.map(
      ([recipient, own]): Message => ({
        id: hash(`reminder/${recipient}/${now}`),
        recipient,
        topic: 'operations',
        title: 'Retained data is still kept for you',
        description: `Reattach it, or purge it if nobody needs it. Nothing is purged by itself. ${own
          .slice(0, MAX_NAMED)
          .map(({ text }) => text)
          .join('; ')}${
          own.length > MAX_NAMED ? `; and ${own.length - MAX_NAMED} more` : ''
        }.`,
        link: notifications.retainedDataPath,
        severity: 'info',
      }),
    ),
  );
  await new Outbox(db).add('notifications', messages, now);
}
