import { randomUUID } from 'node:crypto';
import {
  eventTopics,
  type IncidentEvent,
} from 'backstage-plugin-reconciliation-health-common';
import { readsAll } from '../access/unveil';
import type { NotificationSettings } from '../config/Settings';
import type { StoredIncident } from '../database/IncidentStore';
import {
  entityRefsOf,
  presentOf,
  summarizeIncident,
  type Surroundings,
} from '../incidents/summary/summarizeIncident';
import { hash } from '../util/hash';
import { linkTo } from './linkTo';
import type { EventMessage } from './Message';

/** Keeps an event within what the events backend takes. */
const MAX_NAMED_ENTITIES = 200;

/** A digest of what modules last heard, or that they have heard of its end. */
export type Published = string;
const ENDED = 'ended';

/** What modules have to hear of an incident, given what they last did. */
export function incidentEvents(
  incident: StoredIncident,
  before: Published | undefined,
  {
    now,
    settings,
    ...surroundings
  }: Surroundings & { now: number; settings: NotificationSettings },
): { published: Published; events: EventMessage[] } {
  const summary = summarizeIncident(
    incident,
    { ...surroundings, mayRead: readsAll },
    MAX_NAMED_ENTITIES,
  );
  const present = presentOf(incident.sufferers);
  const entityRefs = entityRefsOf(present);
  const { state, code, severity, silenced, acknowledgement } = summary;
  const published =
    summary.endedAt || before === ENDED
      ? ENDED
      : hash(
          JSON.stringify([
            code,
            severity,
            silenced,
            acknowledgement,
            entityRefs,
          ]),
        );

  const types: IncidentEvent['type'][] = [];
  // Nobody is paged for what an earlier version had open.
  const isAdopted = incident.sufferers.some(
    ({ foundBy }) => foundBy === 'upgrade',
  );
  if (before === undefined && !isAdopted) types.push('incident.opened');
  if (published === ENDED && before !== ENDED)
    types.push(state === 'resolved' ? 'incident.resolved' : 'incident.closed');
  else if (before !== undefined && published !== before)
    types.push('incident.updated');

  const events = types.map(type => {
    const id = randomUUID();
    const payload: IncidentEvent = {
      eventId: id,
      type,
      at: new Date(now).toISOString(),
      link: linkTo(settings, undefined, { incident: incident.id }),
      incident: summary,
      owners: [...new Set(entityRefs.flatMap(surroundings.ownersOf))].sort(),
      preexisting: incident.sufferers.every(({ foundBy }) => foundBy),
    };
    return { id, recipient: eventTopics.incident, payload };
  });
  return { published, events };
}
