import {
  Approval,
  describeNeed,
  unmetNeedsOf,
} from 'backstage-plugin-reconciliation-health-common';
import { formatMoment } from '../common/formatMoment';

/** What a request that is still open waits for, as sentences. */
export function requestStandingOf(approval: Approval): string {
  return [
    ...unmetNeedsOf(approval).map(describeNeed),
    approval.stage === 'approved' &&
      'The sign-in of whoever asked for it had expired by then, so they have to start it.',
    `Nothing has been changed. The request expires on ${formatMoment(
      approval.expiresAt,
    )}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
