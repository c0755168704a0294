import {
  eventTopics,
  type OperationEvent,
  titleOf,
  wordsOfState,
} from 'backstage-plugin-reconciliation-health-common';
import { needsAttention } from 'reconciliation-health-engine';
import { type Headline, ViewFilter } from '../../access/ViewFilter';
import { derive, type Visible } from '../../access/Visible';
import { describeFreeze } from '../../access/changePolicy';
import type { NotificationSettings } from '../../config/Settings';
import { linkTo } from '../../notifications/linkTo';
import type { EventMessage, Message } from '../../notifications/Message';
import type { OperationHead, StoredOperation } from '../store/StoredOperation';
import { Conclusion } from '../store/StoredOperation';
import { summarizeOperation } from './describeOperation';

interface Event extends Pick<Message, 'description' | 'severity'> {
  /** Each is told once in an operation. */
  key: string;
  state: string;
}

/** What the initiator has to hear of an operation as it stands. A service has no inbox. */
export function operationMessages(
  operation: StoredOperation,
  settings: NotificationSettings,
  ending?: Conclusion,
): Visible<Message[]> {
  return derive(ViewFilter.forInitiator(operation), findings =>
    toMessages(
      operation,
      settings,
      ending ? [ended(ending)] : needsOf(operation, findings),
    ),
  );
}

export function operationEvents(
  operation: StoredOperation,
  settings: NotificationSettings,
  conclusion: OperationHead['conclusion'],
): Visible<EventMessage[]> {
  if (!conclusion) return ViewFilter.forModules([]);
  const id = `${operation.heading.id}/ended`;
  const payload: OperationEvent = {
    eventId: id,
    type: 'operation.ended',
    at: conclusion.endedAt,
    link: linkToOperation(operation, settings),
    operation: summarizeOperation({ ...operation, conclusion }),
  };
  return ViewFilter.forModules([
    { id, recipient: eventTopics.operation, payload },
  ]);
}

/** An entity that was unregistered has no tab any more. */
function linkToOperation(
  { heading, mandate }: StoredOperation,
  settings: NotificationSettings,
): string {
  const entityRef = mandate.unregister ? undefined : heading.entityRef;
  return linkTo(settings, entityRef, {
    operation: heading.approval?.operationIds.join(',') ?? heading.id,
  });
}

function toMessages(
  operation: StoredOperation,
  settings: NotificationSettings,
  events: Event[],
): Message[] {
  const { heading } = operation;
  if (!settings.enabled || !/^user:/i.test(heading.startedBy)) return [];
  return events.map(({ key, state, ...event }) => ({
    ...event,
    id: `${heading.id}/${key}`,
    recipient: heading.startedBy,
    topic: 'operations',
    title: `${titleOf(heading)} ${state}`,
    link: linkToOperation(operation, settings),
  }));
}

const severityOfEnd = {
  succeeded: 'success',
  failed: 'warning',
  cancelled: 'info',
  unknown: 'warning',
  rejected: 'warning',
  expired: 'warning',
  outdated: 'warning',
} as const;

function ended({ state, outcome }: Conclusion): Event {
  return {
    key: 'end',
    state: wordsOfState[state],
    description: outcome,
    severity: severityOfEnd[state],
  };
}

function needsOf(
  operation: StoredOperation,
  findings: readonly Headline[],
): Event[] {
  const { heading, mandate, progress, cancelledBy } = operation;
  if (progress.ending || cancelledBy) return [];
  const index = progress.steps.findIndex(({ state }) => state === 'running');
  const step = index < 0 ? undefined : mandate.plan.steps[index];
  const detail = progress.steps[index]?.detail;
  const needs: Event[] = [];
  const add = (key: string, state: string, description: string) =>
    needs.push({ key, state, description, severity: 'warning' });

  const {
    stage,
    decisions = [],
    operationIds: [first] = [],
  } = heading.approval ?? {};
  const approved = `Approved by ${decisions
    .map(({ by }) => by)
    .join(' and ')}.`;
  if (stage === 'approved' && first === heading.id)
    add(
      'start-it',
      'is approved, and waits for you',
      `${approved} Your sign-in had expired by then, so open it and start it.`,
    );
  if (stage === 'started' && first === heading.id)
    needs.push({
      key: 'approved',
      state: 'was approved, and has started',
      description: approved,
      severity: 'info',
    });
  if (progress.heldBy)
    add('frozen', 'is held by a freeze', describeFreeze(progress.heldBy));
  if (step?.verb === 'wait' && detail) {
    const holdUp = findings.find(needsAttention);
    if (step.until.type === 'out-of-git')
      add('git', 'waits for your change in Git', detail);
    else if (holdUp)
      add('held-up', 'is held up', `${holdUp.summary} ${holdUp.advice}`);
  }
  if (progress.hasBrokenDependent)
    add(
      'broken',
      'may have broken a dependent',
      'Something that depends on the component has a new finding since the trial began. Open the operation to see it, or to restore the component.',
    );
  const [alarm] = progress.alarms;
  if (alarm) add('alarm', 'needs a look', alarm.message);
  return needs;
}
