import type {
  Incident,
  IncidentExplanation,
  Sufferer,
} from 'backstage-plugin-reconciliation-health-common';
import { severitiesWorstFirst } from 'reconciliation-health-engine';
import {
  currentExplanationsOf,
  isExplained,
  isLive,
  type StoredSufferer,
} from '../database/StoredSufferer';
import { iso } from '../util/iso';
import { leftOut } from '../util/leftOut';
import {
  progressOf,
  type Surroundings,
  wordsFor,
} from './summary/summarizeIncident';

const MAX_SUFFERERS = 200;
const MAX_OBJECTS = 10;
const MAX_EXPLANATIONS = 50;

function toSufferer(
  sufferer: StoredSufferer,
  surroundings: Surroundings,
): Sufferer {
  const { entityRef, cluster, suffering, waitsFor, recovery } = sufferer;
  return {
    ...progressOf([sufferer], surroundings),
    entityRef: entityRef || undefined,
    owner: surroundings.ownersOf(entityRef)[0],
    cluster,
    objects: suffering
      .filter(({ isMember }) => isMember)
      .slice(0, MAX_OBJECTS)
      .map(({ ref }) => ref),
    findingId: isExplained(sufferer)
      ? currentExplanationsOf(sufferer)[0].id
      : undefined,
    waitsFor,
    resolvesAt: recovery && iso(recovery.resolvesAt),
  };
}

/** Each finding once, from when the first sufferer had it until the last did. */
function explanationsOf(
  sufferers: readonly StoredSufferer[],
): IncidentExplanation[] {
  const all = sufferers.flatMap(({ cluster, explanations }) =>
    explanations.map(one => ({ ...one, cluster })),
  );
  return [...Map.groupBy(all, ({ id, cluster }) => `${cluster} ${id}`).values()]
    .map(alike => {
      const shown = alike.some(isLive) ? alike.filter(isLive) : alike;
      const [{ id, code, cluster, advice }] = shown;
      const lastSeenAt = alike.reduce(
        (last, one) => Math.max(last, one.lastSeenAt ?? Infinity),
        0,
      );
      return {
        id,
        code,
        cluster,
        advice,
        severity:
          severitiesWorstFirst.find(one =>
            shown.some(({ severity }) => severity === one),
          ) ?? 'warning',
        summary: wordsFor(shown),
        firstSeenAt: iso(
          alike.reduce(
            (first, one) => Math.min(first, one.firstSeenAt),
            Infinity,
          ),
        ),
        lastSeenAt: lastSeenAt === Infinity ? undefined : iso(lastSeenAt),
      };
    })
    .sort((a, b) => a.firstSeenAt.localeCompare(b.firstSeenAt));
}

export function detailsOf(
  sufferers: readonly StoredSufferer[],
  surroundings: Surroundings,
): Pick<Incident, 'sufferers' | 'explanations' | 'omitted'> {
  const explanations = explanationsOf(sufferers);
  const rank = ({ end, recovery }: StoredSufferer) =>
    end ? 2 : Number(Boolean(recovery));
  return {
    sufferers: [...sufferers]
      .sort((a, b) => rank(a) - rank(b))
      .slice(0, MAX_SUFFERERS)
      .map(one => toSufferer(one, surroundings)),
    explanations: explanations.slice(-MAX_EXPLANATIONS),
    omitted: leftOut({
      sufferers: [sufferers.length, MAX_SUFFERERS],
      explanations: [explanations.length, MAX_EXPLANATIONS],
    }),
  };
}
