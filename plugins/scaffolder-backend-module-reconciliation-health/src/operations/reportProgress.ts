import type { Operation } from 'backstage-plugin-reconciliation-health-common';
import {
  describeNeed,
  isOpen,
  unmetNeedsOf,
  wordsOfState,
} from 'backstage-plugin-reconciliation-health-common';
import type { Session } from '../access/Session';
import { describeFinding } from '../text/describeFinding';
import { describeRef } from '../text/describeRef';

/** Logs what has changed in the operation since it was last reported. */
export function reportProgress(session: Session, operation: Operation): void {
  const { id, cluster, steps } = operation;
  const report = (topic: string, line: string, where = [cluster]) =>
    session.report(`${id} ${topic}`, `[${where.join(', ')}] ${line}`);

  steps.forEach(({ state, why, detail, clusters, attempts = [] }, index) => {
    if (state === 'pending') return;
    for (const attempt of attempts) {
      report(
        `attempt ${index} ${attempt.number}`,
        `Attempt ${attempt.number}, ${attempt.state}: ${attempt.detail}`,
        clusters,
      );
    }
    report(
      `step ${index}`,
      `Step ${index + 1} of ${steps.length}, ${state}: ${why}${
        detail ? ` ${detail}` : ''
      }`,
      clusters,
    );
  });
  for (const { ref, state, waitsFor = '' } of operation.members ?? []) {
    if (state !== 'blocked' && state !== 'came-back') continue;
    const member = describeRef(ref);
    report(member, `${member}: ${state}. ${waitsFor}`.trim());
  }
  for (const finding of operation.findings)
    session.report(`${id} ${finding.id}`, describeFinding(finding, cluster));
  const { approval } = operation;
  for (const { by, verdict } of approval?.decisions ?? [])
    report(`${verdict} ${by}`, `It was ${verdict} by ${by}.`);
  if (approval && operation.state === 'awaiting-approval')
    report(
      'approval',
      [
        'It awaits approval, and nothing has been changed.',
        ...unmetNeedsOf(approval).map(describeNeed),
      ].join(' '),
    );
  if (!isOpen(operation)) report('end', describeEnd(operation));
}

export function describeEnd({ action, state, outcome }: Operation): string {
  return `The ${action} ${wordsOfState[state]}.${outcome ? ` ${outcome}` : ''}`;
}
