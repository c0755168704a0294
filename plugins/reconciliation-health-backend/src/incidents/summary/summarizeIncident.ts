import type {
  IncidentEnding,
  IncidentProgress,
  IncidentSummary,
} from 'backstage-plugin-reconciliation-health-common';
import { severitiesWorstFirst } from 'reconciliation-health-engine';
import type { MayRead } from '../../access/unveil';
import type { StoredIncident } from '../../database/IncidentStore';
import type { SilencesInForce } from '../../database/SilencesInForce';
import {
  currentExplanationsOf,
  type Explanation,
  isExplained,
  isProof,
  NO_ENTITY,
  severityRank,
  type StoredSufferer,
} from '../../database/StoredSufferer';
import { environmentsAmong } from '../../database/environmentsAmong';
import { iso } from '../../util/iso';

const MAX_NAMED_ENTITIES = 5;

/** What is known beside an incident's own rows. */
export interface Surroundings {
  ownersOf(entityRef: string): readonly string[];
  /** By the sufferer's id, since a silence goes by the findings that a reader may not see. */
  isSilenced(sufferer: Pick<StoredSufferer, 'id'>): boolean;
  isStale(cluster: string): boolean;
}

/** Those that still suffer or, once none does, all. */
export function presentOf(
  sufferers: readonly StoredSufferer[],
): readonly StoredSufferer[] {
  const open = sufferers.filter(({ end }) => !end);
  return open.length > 0 ? open : sufferers;
}

export function entityRefsOf(sufferers: readonly StoredSufferer[]): string[] {
  const refs = new Set(sufferers.map(({ entityRef }) => entityRef));
  refs.delete(NO_ENTITY);
  return [...refs].sort();
}

/** The explanation that says most of these: the worst, then the most widely shared. Its `title` names no victim where there are several. */
export function headlineOf(sufferers: readonly StoredSufferer[]): Explanation {
  const explained = sufferers.filter(isExplained);
  const current = (explained.length > 0 ? explained : sufferers).flatMap(
    currentExplanationsOf,
  );
  const rank = (alike: Explanation[]) =>
    Math.min(...new Set(alike.map(severityRank)));
  const [lead] = [...Map.groupBy(current, ({ id }) => id).values()].sort(
    (a, b) => rank(a) - rank(b) || b.length - a.length,
  );
  return {
    ...lead[0],
    severity: severitiesWorstFirst[rank(lead)],
    title: wordsFor(lead),
  };
}

/** One finding, told from the sides of several. */
export function wordsFor([first, ...rest]: readonly Explanation[]): string {
  return rest.length > 0 ? first.title : first.summary;
}

/** Any end without proof decides, but for an entity that merely left. */
const endingsFirstToLast: readonly IncidentEnding[] = [
  'given-up',
  'unproven',
  'recovered',
  'removed',
  'untracked',
];

export function progressOf(
  sufferers: readonly StoredSufferer[],
  { isSilenced }: Pick<Surroundings, 'isSilenced'>,
): IncidentProgress {
  const since = iso(
    sufferers.reduce((first, one) => Math.min(first, one.since), Infinity),
  );
  const open = sufferers.filter(({ end }) => !end);
  if (open.length > 0)
    return {
      since,
      state: open.every(({ recovery }) => recovery) ? 'recovering' : 'open',
      silenced: open.every(isSilenced),
    };
  const ending = endingsFirstToLast.find(how =>
    sufferers.some(({ end }) => end?.how === how),
  );
  return {
    since,
    state: isProof(ending) ? 'resolved' : 'closed',
    endedAt: iso(
      sufferers.reduce((last, { end }) => Math.max(last, end?.at ?? 0), 0),
    ),
    ending,
    silenced: false,
  };
}

/** Made of the given sufferers alone, so it tells nothing of any other. */
export function summarizeIncident(
  { id, sufferers, acknowledgement }: Omit<StoredIncident, 'told'>,
  surroundings: Surroundings & { mayRead: MayRead },
  maxNamed = MAX_NAMED_ENTITIES,
): IncidentSummary {
  const { ownersOf, isStale, mayRead } = surroundings;
  const present = presentOf(sufferers);
  const { title, code, severity } = headlineOf(present);
  const entityRefs = entityRefsOf(present);
  const clusters = [...new Set(present.map(({ cluster }) => cluster))].sort();
  return {
    id,
    title,
    code,
    severity,
    ...progressOf(sufferers, surroundings),
    explained: present.some(isExplained),
    clusters: clusters.map(name => ({ name, stale: isStale(name) })),
    environments: environmentsAmong(present),
    entities: entityRefs
      .slice(0, maxNamed)
      .map(entityRef => ({ entityRef, owner: ownersOf(entityRef)[0] })),
    entityCount: entityRefs.length,
    acknowledgement: acknowledgement && {
      by: acknowledgement.by,
      at: acknowledgement.at,
      note: acknowledgement.about.some(mayRead)
        ? acknowledgement.note
        : undefined,
    },
  };
}

export function silencedAmong(
  incidents: readonly StoredIncident[],
  silences: SilencesInForce,
  ownersOf: Surroundings['ownersOf'],
): Surroundings['isSilenced'] {
  const ids = new Set(
    incidents
      .flatMap(({ sufferers }) => sufferers)
      .filter(one => silences.coverSufferer(one, ownersOf(one.entityRef)))
      .map(({ id }) => id),
  );
  return ({ id }) => ids.has(id);
}
