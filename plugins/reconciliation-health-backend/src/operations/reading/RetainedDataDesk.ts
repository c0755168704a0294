import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import {
  isDataAction,
  type RetainedDataItem,
  type RetainedDataList,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { plannableActions } from 'reconciliation-health-engine';
import type { ActionAccess } from '../../access/ActionAccess';
import type { Caller } from '../../access/Caller';
import { policyObstacleTo } from '../../access/changePolicy';
import { obstacleTo } from '../../access/obstacleTo';
import type { ViewFilter } from '../../access/ViewFilter';
import { derive, type Visible } from '../../access/Visible';
import { isStale } from '../../clusters/isStale';
import { environmentsAt } from '../../config/Environment';
import type { Settings } from '../../config/Settings';
import { ClusterStore } from '../../database/ClusterStore';
import { KeptSecretStore } from '../../database/KeptSecretStore';
import { RetainedDataStore } from '../../database/RetainedDataStore';

const dataActions = plannableActions.filter(isDataAction);

/** Lists retained data for its recorded owners. It asks no cluster, and needs no entity. */
export class RetainedDataDesk {
  constructor(
    private readonly options: {
      access: ActionAccess;
      db: Knex;
      filter: ViewFilter;
      settings: Settings;
    },
  ) {}

  async list(
    caller: Caller,
    {
      entityRef,
      limit,
      cursor,
    }: { entityRef?: string; limit: number; cursor?: string },
  ): Promise<Visible<RetainedDataList>> {
    const { access, db, filter, settings } = this.options;
    const clusters = await new ClusterStore(db).list();
    const current = clusters
      .filter(
        cluster =>
          !cluster.unscannableReason &&
          !isStale(cluster, Date.now(), settings.staleAfterMs),
      )
      .map(({ name }) => name);
    const readable = await filter.retainedData(caller, owners =>
      new RetainedDataStore(db).list({
        clusters: clusters.map(({ name }) => name),
        owners,
        entityRef: entityRef && stringifyEntityRef(parseEntityRef(entityRef)),
        after: cursor,
        limit: limit + 1,
      }),
    );
    const facts = {
      settings: settings.actions,
      permitted: await access.permitted(caller, undefined, dataActions),
    };
    const secrets = await new KeptSecretStore(db).namesFor(
      readable.flatMap(({ data }) => data.ref.uid ?? []),
    );
    return derive(readable, rows => {
      const items = rows
        .slice(0, limit)
        .flatMap(({ cluster, data: { unread = false, ...data } }) => {
          const kept = secrets.filter(
            one => one.cluster === cluster && one.data_uid === data.ref.uid,
          );
          if (data.isInUse && kept.every(one => one.is_restored)) return [];
          const item: RetainedDataItem = {
            ...data,
            cluster,
            stale: unread || !current.includes(cluster),
            ...(kept.length > 0 && {
              secrets: [...new Set(kept.map(({ name }) => name))],
            }),
          };
          const environments = environmentsAt(settings.environments, [
            { cluster, namespace: data.origin.namespace },
          ]);
          for (const action of dataActions) {
            const obstacle =
              obstacleTo({ action, cluster }, facts) ??
              policyObstacleTo(environments, action);
            if (obstacle)
              item.unavailable = { ...item.unavailable, [action]: obstacle };
          }
          return item;
        });
      return {
        items,
        nextCursor: rows.length > limit ? rows[limit - 1].id : undefined,
      };
    });
  }
}
