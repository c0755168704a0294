import type { Knex } from 'knex';
import { OperationStore } from '../store/OperationStore';
import type { OperationHead, StoredOperation } from '../store/StoredOperation';
import type { ActionAccess } from '../../access/ActionAccess';
import type { Caller } from '../../access/Caller';
import { componentHistory } from './componentHistory';

export interface EarlierDecommission {
  operation: StoredOperation;
  /** It succeeded, and no other has been started since. */
  isComplete: boolean;
  /** A finalize has succeeded since, which ended that life of the component. */
  isFinalized: boolean;
}

/** The entity's last decommission in a cluster, of those that the caller may read. */
export async function lastDecommission(
  { access, db }: { access: ActionAccess; db: Knex },
  caller: Caller,
  { entityRef, cluster }: { entityRef: string; cluster: string },
): Promise<EarlierDecommission | undefined> {
  const history = (await componentHistory(db, entityRef)).filter(
    ({ heading }) => heading.cluster === cluster,
  );
  const decommissions = history.filter(
    ({ heading }) => heading.action === 'decommission',
  );
  const refusalOf = await access.gateFor(caller, entityRef, ['decommission']);
  const last = decommissions.find(({ heading }) => !refusalOf(heading));
  const operation =
    last && (await new OperationStore(db).find({ id: last.heading.id }));
  if (!operation) return undefined;
  return {
    operation,
    isComplete: last === decommissions[0] && hasSucceeded(last),
    isFinalized: history
      .slice(0, history.indexOf(last))
      .some(head => head.heading.action === 'finalize' && hasSucceeded(head)),
  };
}

function hasSucceeded({ conclusion }: OperationHead): boolean {
  return conclusion?.state === 'succeeded';
}
