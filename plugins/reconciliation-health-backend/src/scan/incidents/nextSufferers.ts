import { NO_ENTITY, StoredSufferer } from '../../database/StoredSufferer';
import { Pacer } from '../../util/createPacer';
import { Opener } from './Opener';
import { EntitySightings, IncidentScan, Sighting } from './Sighting';
import { SuffererIndex } from './SuffererIndex';
import { assignSightings } from './assignSightings';
import { explain } from './explain';
import { seekProof } from './seekProof';

/** Findings and open sufferers that can have to do with each other: an entity's, or some that belong to none. */
export interface Case extends EntitySightings {
  /** Oldest first. */
  open: readonly StoredSufferer[];
}

/** What becomes of the sufferers of these cases, and the findings that have got none. `scanFor` gives each sufferer its own way to read the scan. */
export async function nextSufferers(
  cases: readonly Case[],
  {
    scan,
    scanFor,
    known,
    pace,
  }: {
    scan: IncidentScan;
    scanFor(sufferer: StoredSufferer): IncidentScan;
    known: SuffererIndex;
    pace: Pacer;
  },
): Promise<{ sufferers: StoredSufferer[]; homeless: Sighting[] }> {
  const opener = new Opener(scan, known);
  const unexplained = new Set(cases.flatMap(({ open }) => open));
  const sufferers: StoredSufferer[] = [];
  const homeless: Sighting[] = [];
  // Those that suffer already go first, so that a newcomer finds their incidents.
  const rank = ({ entityRef, open }: Case) =>
    2 * Number(open.length === 0) + Number(entityRef === NO_ENTITY);
  const troubled = cases
    .filter(({ sightings }) => sightings.length > 0)
    .sort(
      (a, b) =>
        rank(a) - rank(b) ||
        Number(a.entityRef > b.entityRef) - Number(a.entityRef < b.entityRef),
    );
  for (const entity of troubled) {
    const assigned = await assignSightings(entity.open, entity.sightings, {
      async openFor(sighting) {
        const opened = await opener.openFor(sighting, entity);
        if (!opened) homeless.push(sighting);
        return opened;
      },
      hasGone: one =>
        scan.recoveryOf(one, new Date(scan.now).toISOString()).state ===
        'removed',
    });
    for (const [sufferer, seen] of assigned) {
      if (seen.length === 0) continue;
      unexplained.delete(sufferer);
      const explained = explain(sufferer, seen, entity, scanFor(sufferer));
      sufferers.push(explained);
      if (sufferer.explanations.length > 0) opener.noteObjectsOf(explained);
      await pace();
    }
  }
  for (const sufferer of unexplained) {
    sufferers.push(await seekProof(sufferer, scanFor(sufferer)));
    await pace();
  }
  return { sufferers, homeless };
}
