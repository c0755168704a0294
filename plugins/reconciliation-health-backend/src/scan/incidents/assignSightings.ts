import {
  isRelatedSuffering,
  isSameSuffering,
  type Suffering,
} from 'reconciliation-health-engine';
import {
  currentExplanationsOf,
  type StoredSufferer,
} from '../../database/StoredSufferer';
import { append } from '../../util/append';
import { shareOut } from './shareOut';
import type { Sighting } from './Sighting';

function overlaps(
  known: Pick<Sighting, 'suffering'>,
  { suffering }: Pick<Sighting, 'suffering'>,
  test: typeof isSameSuffering,
): boolean {
  return suffering.some(a => known.suffering.some(b => test(a, b)));
}

/** An earlier finding of an object that has left the sufferer does not count. */
function hasHad(sufferer: StoredSufferer, sighting: Sighting): boolean {
  const { finding, answersFor, suffering } = sighting;
  const ids = [
    finding,
    ...answersFor.filter(({ cluster }) => cluster === sufferer.cluster),
  ].map(({ id }) => id);
  const core = { suffering: suffering.filter(({ isCore }) => isCore) };
  const known =
    suffering.length === 0 || overlaps(sufferer, core, isRelatedSuffering)
      ? sufferer.explanations
      : currentExplanationsOf(sufferer);
  return known.some(({ id }) => ids.includes(id));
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

/** A name without its last part, which may be a version, an ordinal or a run's. */
export function stemsOf({ ref: { namespace, name } }: Suffering): string[] {
  return [name, name.replace(/-[^-]+$/, '')].map(one => `${namespace}/${one}`);
}

/** Whether what suffered has gone, and a namesake fails in the same way: `web-v2` for `web`, or an orphaned `db-0` for `db`. */
function isHeirOf(
  sufferer: StoredSufferer,
  { finding, suffering }: Sighting,
  hasGone: (one: Suffering) => boolean,
): boolean {
  const stems = suffering.filter(({ isCore }) => isCore).flatMap(stemsOf);
  const core = sufferer.suffering.filter(({ isCore }) => isCore);
  return (
    currentExplanationsOf(sufferer).some(({ code }) => code === finding.code) &&
    core.flatMap(stemsOf).some(stem => stems.includes(stem)) &&
    core.every(hasGone)
  );
}

/** A manager suffers from all of its members, so it ties nothing new to a sufferer that is well again. */
function followsFrom(sufferer: StoredSufferer, sighting: Sighting): boolean {
  return overlaps(
    sufferer,
    sighting,
    (a, b) =>
      isRelatedSuffering(a, b) &&
      a.isMember &&
      b.isMember &&
      (a.isCore || b.isCore || !sufferer.recovery),
  );
}

/** Gives each of an entity's open sufferers the findings that explain it, and opens one for each that is left. */
export async function assignSightings(
  open: readonly StoredSufferer[],
  sightings: readonly Sighting[],
  {
    openFor,
    hasGone,
  }: {
    openFor(sighting: Sighting): Promise<StoredSufferer | undefined>;
    hasGone(one: Suffering): boolean;
  },
): Promise<Map<StoredSufferer, Sighting[]>> {
  const assigned = new Map<StoredSufferer, Sighting[]>(
    open.map(one => [one, []]),
  );
  const left = sightings.flatMap(sighting => {
    const { shares, rest } = shareOut(
      sighting,
      open.filter(one => isAbout(one, sighting)),
    );
    for (const [sufferer, share] of shares) append(assigned, sufferer, share);
    return rest ?? [];
  });
  for (const sighting of left) {
    const [, siblings] =
      [...assigned].find(([sufferer, seen]) =>
        seen.length === 0
          ? followsFrom(sufferer, sighting) ||
            isHeirOf(sufferer, sighting, hasGone)
          : seen.some(other => sharesCore(other, sighting)),
      ) ?? [];
    const opened = siblings ? undefined : await openFor(sighting);
    siblings?.push(sighting);
    if (opened) assigned.set(opened, [sighting]);
  }
  return assigned;
}
