import { refKey } from 'reconciliation-health-engine';
import type { StoredSufferer } from '../../database/StoredSufferer';
import type { Pacer } from '../../util/createPacer';
import { append, groupBy } from '../../util/groupBy';
import { assignSightings } from './assignSightings';
import { explain } from './explain';
import { FLAP_MEMORY_MS, Opener } from './Opener';
import { type HeldObjects, seekProof } from './seekProof';
import type { EntitySightings, IncidentScan } from './Sighting';

function heldObjectsOf({ entities }: IncidentScan): HeldObjects {
  const held = new Map<string, string[]>();
  for (const { entityRef, sightings } of entities.values())
    for (const { ref } of sightings.flatMap(({ suffering }) => suffering))
      append(held, refKey(ref), entityRef);
  return held;
}

/** A cluster's sufferers after a scan, by id. Those that ended over a day ago are left out. */
export async function nextSufferers(
  scan: IncidentScan,
  pace: Pacer,
): Promise<Map<string, StoredSufferer>> {
  const known = [...scan.previous.sufferers.values()].filter(
    ({ end }) => !end || scan.now - end.at < FLAP_MEMORY_MS,
  );
  const next = new Map(known.map(one => [one.id, one]));
  const open = known
    .filter(({ end }) => !end)
    .sort((a, b) => a.since - b.since);
  const openByEntity = groupBy(open, ({ entityRef }) => entityRef);
  const opener = new Opener(scan, known);
  const unexplained = new Set(open);
  const isNew = ({ entityRef }: EntitySightings) =>
    Number(!openByEntity.has(entityRef));
  const troubled = [...scan.entities.values()]
    .filter(({ sightings }) => sightings.length > 0)
    .sort((a, b) => isNew(a) - isNew(b));
  for (const entity of troubled) {
    const assigned = await assignSightings(
      openByEntity.get(entity.entityRef) ?? [],
      entity.sightings,
      sighting => opener.openFor(sighting, entity),
    );
    for (const [sufferer, seen] of assigned) {
      if (seen.length === 0) continue;
      unexplained.delete(sufferer);
      const explained = explain(sufferer, seen, entity, scan);
      next.set(sufferer.id, explained);
      if (sufferer.explanations.length > 0) opener.noteObjectsOf(explained);
      await pace();
    }
  }
  const held = unexplained.size > 0 ? heldObjectsOf(scan) : new Map();
  for (const sufferer of unexplained) {
    next.set(sufferer.id, await seekProof(sufferer, held, scan));
    await pace();
  }
  return next;
}
