import type { PermissionsService } from '@backstage/backend-plugin-api';
import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { NotAllowedError } from '@backstage/errors';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import {
  type DataAction,
  type RetainedDataItem,
  type RetainedDataList,
  retainedDataReadPermission,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import type { ActionAccess } from '../../access/ActionAccess';
import type { Caller } from '../../access/Caller';
import { obstacleTo } from '../../access/obstacleTo';
import type { Settings } from '../../config/Settings';
import { ClusterStore } from '../../database/ClusterStore';
import { RetainedDataStore } from '../../database/RetainedDataStore';
import { isStale } from '../../clusters/isStale';

const dataActions: DataAction[] = ['reattach-data', 'purge-data'];

/** Lists retained data for its recorded owners. It asks no cluster, and needs no entity. */
export class RetainedDataDesk {
  constructor(
    private readonly options: {
      access: ActionAccess;
      db: Knex;
      permissions: PermissionsService;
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
  ): Promise<RetainedDataList> {
    const { access, db, permissions, settings } = this.options;
    const [decision] = await permissions.authorize(
      [{ permission: retainedDataReadPermission }],
      {
        credentials: caller.credentials,
      },
    );
    if (decision.result !== AuthorizeResult.ALLOW)
      throw new NotAllowedError(
        `You do not have the permission \`${retainedDataReadPermission.name}\`.`,
      );

    const clusters = await new ClusterStore(db).list();
    const current = clusters
      .filter(
        cluster =>
          !cluster.unscannableReason &&
          !isStale(cluster, Date.now(), settings.staleAfterMs),
      )
      .map(({ name }) => name);
    const rows = await new RetainedDataStore(db).list({
      clusters: clusters.map(({ name }) => name),
      owners: caller.isAdmin ? undefined : caller.ownershipRefs,
      entityRef: entityRef && stringifyEntityRef(parseEntityRef(entityRef)),
      after: cursor,
      limit: limit + 1,
    });
    const facts = {
      settings: settings.actions,
      permitted: await access.permitted(caller, undefined, dataActions),
    };
    const items = rows
      .slice(0, limit)
      .map(({ cluster, data: { unread = false, ...data } }) => {
        const item: RetainedDataItem = {
          ...data,
          cluster,
          stale: unread || !current.includes(cluster),
        };
        for (const action of dataActions) {
          const obstacle = obstacleTo({ action, cluster }, facts);
          if (obstacle)
            item.unavailable = { ...item.unavailable, [action]: obstacle };
        }
        return item;
      });
    return {
      items,
      nextCursor: rows.length > limit ? rows[limit - 1].id : undefined,
    };
  }
}
