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

/** What modules last heard. */
export interface Published {
  digest: string;
  /** A severity can flip with each crash, so only its first rise is news. */
  wasCritical: boolean;
  hasEnded: boolean;
}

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
  const published = {
    digest: hash(JSON.stringify([code, silenced, acknowledgement, entityRefs])),
    wasCritical: Boolean(before?.wasCritical) || severity === 'critical',
    hasEnded: Boolean(before?.hasEnded || summary.endedAt),
  };

  const types: IncidentEvent['type'][] = [];
  // Nobody is paged for what an earlier version had open.
  const isAdopted = incident.sufferers.some(
    ({ foundBy }) => foundBy === 'upgrade',
  );
  if (before === undefined && !isAdopted) types.push('incident.opened');
  if (published.hasEnded) {
    if (!before?.hasEnded)
      types.push(
        state === 'resolved' ? 'incident.resolved' : 'incident.closed',
      );
  } else if (before && JSON.stringify(before) !== JSON.stringify(published)) {
    types.push('incident.updated');
  }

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
