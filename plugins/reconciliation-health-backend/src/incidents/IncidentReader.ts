import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { NotFoundError } from '@backstage/errors';
import type {
  IncidentAge,
  IncidentFilter,
  IncidentList,
  IncidentQuery,
  IncidentSummary,
  TeamIncidentList,
} from 'backstage-plugin-reconciliation-health-common';
import { sufferersSeen } from '../access/sufferersSeen';
import type { MayRead } from '../access/unveil';
import { derive, type Visible } from '../access/Visible';
import { IncidentStore, type StoredIncident } from '../database/IncidentStore';
import { NO_ENTITY, type StoredSufferer } from '../database/StoredSufferer';
import type { PluginContext } from '../health/PluginContext';
import { isInAny } from '../health/sumUpEnvironments';
import { findingFilter, needsEntity } from '../overview/filters';
import { largestFirst, Ordering } from '../overview/Ordering';
import type { OverviewReader } from '../overview/OverviewReader';
import { rankOf } from '../overview/RowFinding';
import { iso } from '../util/iso';
import {
  silencedAmong,
  summarizeIncident,
  type Surroundings,
} from './summary/summarizeIncident';
import { teamIncidentsOf } from './teamIncidentsOf';

const DAY_MS = 86_400_000;
const LISTED_DAYS = 7;
const COUNTED_DAYS = 30;

const orderings: Record<
  Required<IncidentQuery>['sort'],
  Ordering<IncidentSummary>
> = {
  impact: new Ordering('impact', one => [
    `${rankOf(one)}${largestFirst(one.entityCount)}${one.since}`,
    one.id,
  ]),
  newest: new Ordering('newest', ({ since, id }) => [since, id], 'desc'),
  oldest: new Ordering('oldest', ({ since, id }) => [since, id]),
  ended: new Ordering('ended', ({ endedAt = '', id }) => [endedAt, id], 'desc'),
};

function ageOf({ since }: IncidentSummary, now: number): IncidentAge {
  const days = (now - Date.parse(since)) / DAY_MS;
  if (days < 1) return 'new';
  return days < 7 ? 'recent' : 'chronic';
}

export interface SeenIncidents extends Surroundings {
  incidents: StoredIncident[];
  mayRead: MayRead;
  completeSince?: number;
}

/** Incidents as one caller may see them: each is made of the sufferers that they may read, and that match. */
export class IncidentReader {
  private readonly store: IncidentStore;

  constructor(
    private readonly options: Pick<PluginContext, 'db' | 'filter'> & {
      overview: OverviewReader;
    },
  ) {
    this.store = new IncidentStore(options.db);
  }

  async list(
    query: IncidentQuery,
    credentials: BackstageCredentials,
  ): Promise<Visible<IncidentList>> {
    const { state, age, days = LISTED_DAYS, sort = 'impact' } = query;
    const now = Date.now();
    const start = state === 'ended' ? now - days * DAY_MS : undefined;
    return derive(
      await this.see(refs => this.store.list(start, refs), query, credentials),
      seen => {
        const all = seen.incidents
          .map(one => summarizeIncident(one, seen))
          .filter(({ endedAt }) =>
            start === undefined
              ? !endedAt
              : Date.parse(endedAt ?? '') >= (seen.completeSince ?? start),
          )
          .filter(one => !age || ageOf(one, now) === age);
        return {
          ...orderings[sort].page(all, query),
          total: all.length,
          completeSince:
            seen.completeSince === undefined
              ? undefined
              : iso(seen.completeSince),
        };
      },
    );
  }

  async teams(
    { days = COUNTED_DAYS, ...filter }: IncidentFilter & { days?: number },
    credentials: BackstageCredentials,
  ): Promise<Visible<TeamIncidentList>> {
    const start = Date.now() - days * DAY_MS;
    return derive(
      await this.see(refs => this.store.list(start, refs), filter, credentials),
      ({ incidents, ownersOf, completeSince }) => ({
        items: teamIncidentsOf(incidents, ownersOf, completeSince ?? start),
        completeSince:
          completeSince === undefined ? undefined : iso(completeSince),
      }),
    );
  }

  /** One that the caller may not see is "not found". */
  async one(
    id: string,
    credentials: BackstageCredentials,
  ): Promise<Visible<SeenIncidents & { incident: StoredIncident }>> {
    const stored = await this.store.find(id);
    return derive(
      await this.see(
        async () => ({ incidents: stored ? [stored] : [] }),
        {},
        credentials,
      ),
      seen => {
        const [incident] = seen.incidents;
        if (!incident) throw new NotFoundError(`No incident ${id} was found`);
        return { ...seen, incident };
      },
    );
  }

  private async see(
    read: (entityRefs?: string[]) => ReturnType<IncidentStore['list']>,
    query: IncidentFilter,
    credentials: BackstageCredentials,
  ): Promise<Visible<SeenIncidents>> {
    const { filter, overview } = this.options;
    // An entity has a cluster or a code only while it has a finding, so those are asked of each sufferer.
    const { cluster, code, environment, ...ofEntities } = query;
    overview.checkEnvironments(query);
    const matches = findingFilter({ cluster, code });
    const seesUnclaimed =
      !needsEntity(query) && (await filter.seesWithoutEntity(credentials));
    return derive(
      await overview.select(ofEntities, credentials),
      async selected => {
        const { rows, clusters, staleClusters, silences } = selected;
        const { incidents: stored, completeSince } = await read(
          needsEntity(query) ? rows.map(({ entity }) => entity.ref) : undefined,
        );
        const owners = new Map(
          rows.map(({ entity }) => [entity.ref, entity.owners]),
        );
        const listed = new Set(clusters.map(({ name }) => name));
        const ownersOf = (ref: string) => owners.get(ref) ?? [];
        const mayRead = (ref: string) =>
          ref === NO_ENTITY ? seesUnclaimed : selected.mayRead(ref);
        const isWanted = (one: StoredSufferer) =>
          (one.end || listed.has(one.cluster)) &&
          isInAny(one, environment) &&
          (owners.has(one.entityRef) || !needsEntity(query)) &&
          one.explanations.some(explanation =>
            matches({ ...explanation, cluster: one.cluster, key: '' }),
          );
        return {
          incidents: stored
            .map(one => ({
              ...one,
              sufferers: sufferersSeen(one.sufferers, mayRead).filter(isWanted),
            }))
            .filter(({ sufferers }) => sufferers.length > 0),
          mayRead,
          completeSince,
          ownersOf,
          isSilenced: silencedAmong(stored, silences, ownersOf),
          isStale: (name: string) => staleClusters.has(name),
        };
      },
    );
  }
}
