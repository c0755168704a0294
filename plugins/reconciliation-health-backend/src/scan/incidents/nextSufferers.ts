import { refKey } from 'reconciliation-health-engine';
import type { StoredSufferer } from '../../database/StoredSufferer';
import { append } from '../../util/append';
import type { Pacer } from '../../util/createPacer';
import { assignSightings } from './assignSightings';
import { explain } from './explain';
import { Opener } from './Opener';
import { type HeldObjects, seekProof } from './seekProof';
import { FLAP_MEMORY_MS } from './settlingOf';
import type { EntitySightings, IncidentScan } from './Sighting';

function heldObjectsOf({ entities }: IncidentScan): HeldObjects {
  const held = new Map<string, string[]>();
  for (const { entityRef, sightings } of entities.values())
    for (const { ref, isCore, isMember } of sightings.flatMap(
      ({ suffering }) => suffering,
    ))
      if (isCore || isMember) append(held, refKey(ref), entityRef);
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
  const openByEntity = Map.groupBy(open, ({ entityRef }) => entityRef);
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
      {
        openFor: sighting => opener.openFor(sighting, entity),
        hasGone: one =>
          scan.recoveryOf(one, new Date(scan.now).toISOString()).state ===
          'removed',
      },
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
