import type { TeamIncidents } from 'backstage-plugin-reconciliation-health-common';
import type { StoredIncident } from '../database/IncidentStore';
import { NO_ENTITY } from '../database/StoredSufferer';
import { append } from '../util/append';
import { progressOf, type Surroundings } from './summary/summarizeIncident';

const MAX_RECURRING = 3;

type Share = Pick<StoredIncident, 'id' | 'sufferers'>;

function recurringAmong(shares: readonly Share[]): TeamIncidents['recurring'] {
  const openings = shares
    .map(({ id, sufferers }) => {
      const { cluster, since, explanations } = sufferers.reduce((a, b) =>
        b.openedAt < a.openedAt ? b : a,
      );
      return { incidentId: id, cluster, since, cause: explanations[0] };
    })
    .sort((a, b) => b.since - a.since);
  return [
    ...Map.groupBy(
      openings,
      ({ cluster, cause }) => `${cluster} ${cause.id}`,
    ).values(),
  ]
    .filter(alike => alike.length > 1)
    .sort((a, b) => b.length - a.length)
    .slice(0, MAX_RECURRING)
    .map(alike => {
      const [{ cause, cluster, incidentId }] = alike;
      return {
        code: cause.code,
        title: cause.title,
        cluster,
        count: alike.length,
        lastIncidentId: incidentId,
      };
    });
}

function teamOf(
  owner: string | undefined,
  shares: readonly Share[],
): TeamIncidents {
  const progress = shares.map(({ sufferers }) =>
    progressOf(sufferers, { isSilenced: () => false }),
  );
  const seconds = progress
    .flatMap(({ state, since, endedAt = since }) =>
      state === 'resolved'
        ? (Date.parse(endedAt) - Date.parse(since)) / 1000
        : [],
    )
    .sort((a, b) => a - b);
  const middle = (seconds.length - 1) / 2;
  return {
    owner,
    open: progress.filter(({ endedAt }) => !endedAt).length,
    resolved: seconds.length,
    secondsToResolve:
      seconds.length > 0
        ? {
            median: Math.round(
              (seconds[Math.floor(middle)] + seconds[Math.ceil(middle)]) / 2,
            ),
            longest: Math.round(seconds[seconds.length - 1]),
          }
        : undefined,
    recurring: recurringAmong(shares),
  };
}

/** An incident counts once for each team that it has touched since `start`, with that team's own times. */
export function teamIncidentsOf(
  incidents: readonly Share[],
  ownersOf: Surroundings['ownersOf'],
  start: number,
): TeamIncidents[] {
  const byOwner = new Map<string | undefined, Share[]>();
  for (const { id, sufferers } of incidents) {
    const ofEntities = sufferers.filter(
      ({ entityRef }) => entityRef !== NO_ENTITY,
    );
    for (const [owner, own] of Map.groupBy(ofEntities, ({ entityRef }) =>
      ownersOf(entityRef).at(0),
    ))
      if (own.some(({ end }) => !end || end.at >= start))
        append(byOwner, owner, { id, sufferers: own });
  }
  return [...byOwner]
    .sort(
      ([a = '', ofA], [b = '', ofB]) =>
        ofB.length - ofA.length || a.localeCompare(b),
    )
    .map(([owner, shares]) => teamOf(owner, shares));
}
