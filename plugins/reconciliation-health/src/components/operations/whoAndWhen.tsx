import type { OperationSummary } from 'backstage-plugin-reconciliation-health-common';
import { hasStarted } from 'backstage-plugin-reconciliation-health-common';
import type { ReactNode } from 'react';
import { Ago } from '../common/Ago';
import { Actor } from '../common/Actor';
import { nameEnvironments } from '../common/nameEnvironments';

/** Children for `Facts`. */
export function whoAndWhen({
  startedBy,
  startedAt,
  cancelledBy,
  approval,
  environments,
}: OperationSummary): ReactNode[] {
  return [
    environments && nameEnvironments(environments),
    <span key="started">
      {approval ? 'asked for' : 'started'} by <Actor name={startedBy} />{' '}
      <Ago time={approval?.requestedAt ?? startedAt} />
    </span>,
    cancelledBy && hasStarted({ approval }) && (
      <span key="cancelled">
        cancelled by <Actor name={cancelledBy} />
      </span>
    ),
  ];
}
