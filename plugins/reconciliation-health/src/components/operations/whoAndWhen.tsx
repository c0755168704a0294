import type { OperationSummary } from 'backstage-plugin-reconciliation-health-common';
import type { ReactNode } from 'react';
import { Ago } from '../common/Ago';
import { Actor } from '../common/Actor';

/** Children for `Facts`. */
export function whoAndWhen({
  startedBy,
  startedAt,
  cancelledBy,
}: OperationSummary): ReactNode[] {
  return [
    <span key="started">
      started by <Actor name={startedBy} /> <Ago time={startedAt} />
    </span>,
    cancelledBy && (
      <span key="cancelled">
        cancelled by <Actor name={cancelledBy} />
      </span>
    ),
  ];
}
