import type { Knex } from 'knex';
import { entitiesToldOf } from '../access/unveil';
import { ViewFilter } from '../access/ViewFilter';
import { derive, type Visible } from '../access/Visible';
import { isStale } from '../clusters/isStale';
import type { Settings } from '../config/Settings';
import { ClusterStore } from '../database/ClusterStore';
import { IncidentStore, type StoredIncident } from '../database/IncidentStore';
import { SilencesInForce } from '../database/SilencesInForce';
import { StoredSufferer } from '../database/StoredSufferer';
import { EntityStore } from '../entities/EntityStore';
import {
  entityRefsOf,
  silencedAmong,
} from '../incidents/summary/summarizeIncident';
import { createPacer } from '../util/createPacer';
import { append } from '../util/append';
import { incidentEvents, type Published } from './incidentEvents';
import { incidentMessages, type OwnersNews } from './incidentMessages';
import type { EventMessage, Message } from './Message';
import { nextNotice, type Notice, noticeAfterUpgrade } from './nextNotice';

/** What owners and modules have heard of one incident. */
interface Told {
  /** By owner. */
  notices: Record<string, Notice>;
  published: Published;
}

export interface Review {
  changed: { id: string; told: string; concluded: boolean }[];
  messages: Visible<Message[]>[];
  events: Visible<EventMessage[]>;
}

async function readSurroundings(
  db: Knex,
  incidents: StoredIncident[],
  now: number,
  staleAfterMs: number,
) {
  const sufferers = incidents.flatMap(one => one.sufferers);
  const owners = await new EntityStore(db).ownersOf([
    ...entityRefsOf(sufferers),
    ...entitiesToldOf(sufferers.flatMap(({ explanations }) => explanations)),
  ]);
  const ownersOf = (ref: string) => owners.get(ref) ?? [];
  const clusters = new Map(
    (await new ClusterStore(db).list()).map(one => [
      one.name,
      isStale(one, now, staleAfterMs),
    ]),
  );
  return {
    ownersOf,
    isSilenced: silencedAmong(
      incidents,
      await SilencesInForce.read(db, now),
      ownersOf,
    ),
    isStale: (cluster: string) => clusters.get(cluster) ?? true,
    isListed: (cluster: string) => clusters.has(cluster),
  };
}

/** Compares the incidents with what their owners and the modules have heard. It writes nothing. */
export async function reviewIncidents(
  db: Knex,
  {
    environments,
    notifications: settings,
    staleAfterMs,
  }: Pick<Settings, 'environments' | 'notifications' | 'staleAfterMs'>,
  now: number,
): Promise<Review> {
  const pace = createPacer();
  const incidents = await new IncidentStore(db).listUnconcluded();
  const surroundings = await readSurroundings(db, incidents, now, staleAfterMs);
  const { ownersOf, isListed } = surroundings;
  const circumstances = {
    ...surroundings,
    now,
    settings,
    settleMs: settings.settleMs,
  };
  const quiet = environments
    .filter(({ notify }) => !notify)
    .map(({ name }) => name);
  const isQuiet = (sufferer: StoredSufferer) =>
    sufferer.environments?.every(name => quiet.includes(name));
  const troubled = new Set(
    incidents.flatMap(({ sufferers }) =>
      sufferers.filter(({ end }) => !end).map(({ entityRef }) => entityRef),
    ),
  );
  const changed: Review['changed'] = [];
  const events: EventMessage[] = [];
  const newsByOwner = new Map<string, OwnersNews[]>();

  for (const incident of incidents) {
    const { id, sufferers } = incident;
    const open = sufferers.filter(({ end }) => !end);
    // An unlisted cluster may come back, and its owners have heard all this.
    if (
      sufferers.length === 0 ||
      open.some(({ cluster }) => !isListed(cluster))
    )
      continue;
    const before: Told | undefined = incident.told
      ? JSON.parse(incident.told)
      : undefined;
    const notices: Told['notices'] = {};
    for (const owner of new Set(
      settings.enabled ? entityRefsOf(sufferers).flatMap(ownersOf) : [],
    )) {
      const own = sufferers.filter(
        one => ownersOf(one.entityRef).includes(owner) && !isQuiet(one),
      );
      const last = before
        ? before.notices[owner]
        : noticeAfterUpgrade(own, circumstances);
      const { notice, news } = nextNotice(last, own, circumstances);
      if (notice) notices[owner] = notice;
      if (news)
        append(newsByOwner, owner, {
          ...news,
          incidentId: id,
          isTroubledElsewhere: news.sufferers.some(({ entityRef }) =>
            troubled.has(entityRef),
          ),
        });
    }
    const { published, ...forModules } = incidentEvents(
      incident,
      before?.published,
      circumstances,
    );
    events.push(...forModules.events);
    const told = JSON.stringify({ notices, published } satisfies Told);
    if (told !== incident.told || open.length === 0)
      changed.push({ id, told, concluded: open.length === 0 });
    await pace();
  }
  return {
    changed,
    events: ViewFilter.forModules(events),
    messages: [...newsByOwner].map(([owner, news]) =>
      derive(ViewFilter.forOwner(owner, news, ownersOf), seen =>
        incidentMessages(owner, seen, settings),
      ),
    ),
  };
}
