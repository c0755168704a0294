import type { Severity } from 'reconciliation-health-engine';

export interface Message {
  /** A second message with the same id is never sent. */
  id: string;
  /** A user's or a group's entity ref. */
  recipient: string;
  topic: 'findings' | 'operations';
  title: string;
  description: string;
  link: string;
  severity: Severity;
}
