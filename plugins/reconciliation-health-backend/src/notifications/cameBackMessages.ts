import { shortRef } from 'backstage-plugin-reconciliation-health-common';
import { Knex } from 'knex';
import { CAME_BACK, Finding } from 'reconciliation-health-engine';
import { ViewFilter } from '../access/ViewFilter';
import { derive, Visible } from '../access/Visible';
import { NotificationSettings } from '../config/Settings';
import { FindingRow, OperationRow } from '../database/tables';
import { hash } from '../util/hash';
import { Message } from './Message';
import { linkTo } from './linkTo';

/** A sent message is remembered for less long than a finding can be open. */
const NEWS_FOR_MS = 86_400_000;

/** For whoever deleted a component that is back. It names no object, since those may be another team's by now. */
export async function cameBackMessages(
  db: Knex,
  settings: NotificationSettings,
  now: number,
): Promise<Visible<Message[]>> {
  const findings = await db<FindingRow>('findings')
    .whereIn('cluster', db('clusters').select('name'))
    .where({ resolved_at: null, code: CAME_BACK, severity: 'warning' })
    .where('first_seen_at', '>', now - NEWS_FOR_MS)
    .select('cluster', 'first_seen_at', 'finding');

  const news = [];
  for (const { cluster, first_seen_at: seenAt, finding } of findings) {
    const { id }: Finding = JSON.parse(finding);
    const operation = await db<OperationRow>('operations')
      .where({ id: id.slice(CAME_BACK.length + 1) })
      .first('id', 'entity_ref', 'started_by');
    if (operation && /^user:/i.test(operation.started_by))
      news.push({
        ...operation,
        cluster,
        seenAt,
        owners: [operation.started_by],
      });
  }
  return derive(ViewFilter.byOwner(news), groups =>
    groups.flatMap(([recipient, own]) =>
      own.map(
        ({ id, entity_ref: entityRef, cluster, seenAt }): Message => ({
          id: hash(`${id}/came-back/${cluster}/${seenAt}`),
          recipient,
          topic: 'operations',
          title: `${shortRef(entityRef)} is back after you deleted it`,
          description: `Cluster ${cluster} has some of its objects again. Something may still deploy it.`,
          link: linkTo(settings, entityRef, {}),
          severity: 'warning',
        }),
      ),
    ),
  );
}
