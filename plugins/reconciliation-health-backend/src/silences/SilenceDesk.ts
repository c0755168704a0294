import { randomUUID } from 'node:crypto';
import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { InputError, NotAllowedError, NotFoundError } from '@backstage/errors';
import {
  type ListedSilence,
  type MaintenanceRequest,
  maintenanceSilencePermission,
  type MaintenanceWindow,
  type Page,
  type SilenceList,
} from 'backstage-plugin-reconciliation-health-common';
import { type Caller, identifyIfUser } from '../access/Caller';
import { isAllowed } from '../access/isAllowed';
import { derive, type Visible } from '../access/Visible';
import { SilenceStore, type StoredSilence } from '../database/SilenceStore';
import type { OwnedRef } from '../entities/ownedRefOf';
import type { PluginContext } from '../health/PluginContext';
import { Ordering } from '../overview/Ordering';
import type { OverviewReader, Selected } from '../overview/OverviewReader';
import { readSilencedFinding } from './readSilencedFinding';
import { toSilence } from './toSilence';
import { whyNotSilence } from './whyNotSilence';

const NEEDS_PERMISSION = `A maintenance window needs a signed-in user with the permission ${maintenanceSilencePermission.name}.`;

const ordering = new Ordering<Pick<ListedSilence, 'id' | 'until'>>(
  'silences',
  ({ id, until }) => [until, id],
);

type Entry = Omit<ListedSilence, 'mayEnd' | 'finding'> & {
  of?: StoredSilence;
  entity?: OwnedRef;
};

interface Asker {
  credentials: BackstageCredentials;
  user?: Caller;
  mayMakeWindows: boolean;
}

/** Lists and ends all silences, and makes maintenance windows. */
export class SilenceDesk {
  private readonly store: SilenceStore;

  constructor(
    private readonly context: PluginContext & { overview: OverviewReader },
  ) {
    this.store = new SilenceStore(context.db);
  }

  async list(
    credentials: BackstageCredentials,
    page: Page,
  ): Promise<Visible<SilenceList>> {
    const asker = await this.identify(credentials);
    const { user, mayMakeWindows } = asker;
    return derive(
      await this.context.overview.select({}, credentials),
      async selected => {
        const entries = await this.entriesIn(selected, user);
        const { items, ...rest } = ordering.page(entries, page);
        const listed = await Promise.all(
          items.map(async ({ of, entity, ...silence }) => ({
            ...silence,
            finding:
              of &&
              (await readSilencedFinding(
                this.context.db,
                of,
                selected.mayRead,
              )),
            mayEnd: !(await this.whyNotEnd({ ...silence, entity }, asker)),
          })),
        );
        const covers = user?.isAdmin ? ('all' as const) : ('own' as const);
        return {
          ...rest,
          items: listed,
          total: entries.length,
          windowCovers: mayMakeWindows ? covers : undefined,
        };
      },
    );
  }

  async addWindow(
    credentials: BackstageCredentials,
    asked: MaintenanceRequest,
  ): Promise<Visible<ListedSilence>> {
    const { user, mayMakeWindows } = await this.identify(credentials);
    if (!user || !mayMakeWindows) throw new NotAllowedError(NEEDS_PERMISSION);
    const now = Date.now();
    const silence = toSilence(asked, user.name, now);
    const startsAt = asked.startsAt
      ? Math.max(Date.parse(asked.startsAt), now)
      : now;
    if (!(startsAt < Date.parse(silence.until)))
      throw new InputError('The start must be a time before the end.');
    const { cluster, namespace } = asked;
    const clusters = await this.context.overview.clusters(credentials);
    if (!clusters.items.some(({ name }) => name === cluster))
      throw new InputError(`No cluster named "${cluster}" is scanned.`);
    const owners = user.isAdmin ? undefined : user.ownershipRefs;
    const window = {
      cluster,
      namespace,
      startsAt: new Date(startsAt).toISOString(),
      owners,
    };
    const id = randomUUID();
    await this.store.addWindow({ id, silence: { ...silence, window } });
    return derive(clusters, () => ({
      ...silence,
      window,
      id,
      cluster,
      mayEnd: true,
    }));
  }

  /** Gives what it was of. */
  async end(
    credentials: BackstageCredentials,
    id: string,
  ): Promise<{ cluster: string; entityRef?: string }> {
    const selected = await this.context.overview.select({}, credentials);
    const asker = await this.identify(credentials);
    const entries = await this.entriesIn(selected, asker.user);
    const entry = entries.find(one => one.id === id);
    if (!entry) throw new NotFoundError(`No silence ${id} is in force.`);
    const refusal = await this.whyNotEnd(entry, asker);
    if (refusal) throw new NotAllowedError(refusal);
    await (entry.of
      ? this.store.remove(entry.of)
      : this.store.removeWindow(id));
    return { cluster: entry.cluster, entityRef: entry.entityRef };
  }

  /** A namespace's name can give a hidden component away, so its window is listed only for those who may end it. */
  private async entriesIn(
    { rows }: Selected,
    user: Caller | undefined,
  ): Promise<Entry[]> {
    const now = Date.now();
    const entities = new Map(rows.map(({ entity }) => [entity.ref, entity]));
    const ofFindings = (await this.store.inForce(now)).flatMap(of => {
      const { id, cluster, entityRef, silence } = of;
      const entity = entities.get(entityRef);
      return entity ? { ...silence, id, cluster, entityRef, of, entity } : [];
    });
    const windows = (await this.store.windows(now))
      .map(({ id, silence }) => ({
        ...silence,
        id,
        cluster: silence.window.cluster,
      }))
      .filter(
        ({ window }) =>
          (!window.namespace && !window.owners) || isOwn(window, user),
      );
    return [...ofFindings, ...windows];
  }

  private async whyNotEnd(
    { entity, window }: Entry,
    { credentials, user, mayMakeWindows }: Asker,
  ): Promise<string | undefined> {
    if (entity) return whyNotSilence(this.context, entity, credentials);
    if (!mayMakeWindows) return NEEDS_PERMISSION;
    return isOwn(window, user)
      ? undefined
      : 'Only an admin can end an admin’s maintenance window.';
  }

  private async identify(credentials: BackstageCredentials): Promise<Asker> {
    const user = await identifyIfUser(this.context, credentials);
    const request = { permission: maintenanceSilencePermission };
    const mayMakeWindows =
      user !== undefined &&
      (await isAllowed(this.context, credentials, request));
    return { credentials, user, mayMakeWindows };
  }
}

function isOwn(
  window: MaintenanceWindow | undefined,
  user: Caller | undefined,
): boolean {
  return Boolean(
    user?.isAdmin ||
      window?.owners?.some(ref => user?.ownershipRefs.includes(ref)),
  );
}
