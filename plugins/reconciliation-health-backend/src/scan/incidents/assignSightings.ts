import {
  isRelatedSuffering,
  isSameSuffering,
} from 'reconciliation-health-engine';
import type { StoredSufferer } from '../../database/StoredSufferer';
import type { Sighting } from './Sighting';

function overlaps(
  known: Pick<Sighting, 'suffering'>,
  { suffering }: Pick<Sighting, 'suffering'>,
  test: typeof isSameSuffering,
): boolean {
  return suffering.some(a => known.suffering.some(b => test(a, b)));
}

function hasHad(
  sufferer: StoredSufferer,
  { finding, answersFor }: Sighting,
): boolean {
  const ids = [
    finding,
    ...answersFor.filter(({ cluster }) => cluster === sufferer.cluster),
  ].map(({ id }) => id);
  return sufferer.explanations.some(({ id }) => ids.includes(id));
}

export function sharesCore(
  known: Pick<Sighting, 'suffering'>,
  sighting: Pick<Sighting, 'suffering'>,
): boolean {
  return overlaps(known, sighting, isSameSuffering);
}

/** Whether it is a finding that the sufferer has had, or tells of the same trouble of one of its objects. */
export function isAbout(sufferer: StoredSufferer, sighting: Sighting): boolean {
  return hasHad(sufferer, sighting) || sharesCore(sufferer, sighting);
}

/**
 * Gives each of an entity's open sufferers the findings that explain it, and opens one for each that is left. A manager
 * suffers from all of its members, so it ties a finding only to a sufferer that nothing else explains.
 */
export async function assignSightings(
  open: readonly StoredSufferer[],
  sightings: readonly Sighting[],
  openFor: (sighting: Sighting) => Promise<StoredSufferer | undefined>,
): Promise<Map<StoredSufferer, Sighting[]>> {
  const assigned = new Map(
    open.map(sufferer => [
      sufferer,
      sightings.filter(one => isAbout(sufferer, one)),
    ]),
  );
  const taken = new Set([...assigned.values()].flat());
  for (const sighting of sightings.filter(one => !taken.has(one))) {
    const [, siblings] =
      [...assigned].find(([sufferer, seen]) =>
        seen.length === 0
          ? overlaps(sufferer, sighting, isRelatedSuffering)
          : seen.some(other => sharesCore(other, sighting)),
      ) ?? [];
    const opened = siblings ? undefined : await openFor(sighting);
    siblings?.push(sighting);
    if (opened) assigned.set(opened, [sighting]);
  }
  return assigned;
}
