import type {
  IncidentEvent,
  OperationEvent,
} from 'backstage-plugin-reconciliation-health-common';
import type { Severity } from 'reconciliation-health-engine';

export interface Message {
  /** A second message with the same id is never sent. */
  id: string;
  /** A user's or a group's entity ref. */
  recipient: string;
  /** A user who is left out, should they be in that group. */
  except?: string;
  topic: 'findings' | 'operations';
  title: string;
  description: string;
  link: string;
  severity: Severity | 'success';
  incidentId?: string;
}

/** For the events service. */
export interface EventMessage {
  id: string;
  /** Its topic. Those for one recipient are sent in order. */
  recipient: string;
  payload: IncidentEvent | OperationEvent;
}

/** By channel. */
export interface Messages {
  notifications: Message;
  events: EventMessage;
}
