import {
  clustersOf,
  ComponentPart,
  decommissionsIn,
  nameOfPart,
} from 'backstage-plugin-reconciliation-health-common';
import type { Knex } from 'knex';
import { OperationStore } from '../store/OperationStore';
import type { StoredOperation } from '../store/StoredOperation';
import type { ActionAccess } from '../../access/ActionAccess';
import type { Caller } from '../../access/Caller';
import { componentHistory } from '../store/componentHistory';

export interface EarlierDecommission {
  operation: StoredOperation;
  /** The cluster for which it was looked up. It may have been asked for in another. */
  seenFrom: string;
  /** It succeeded, and no other has been started since. */
  isComplete: boolean;
  /** A finalize has succeeded since, which ended that life of the component. */
  isFinalized: boolean;
}

/** The entity's last decommission that worked in a cluster, of those that the caller may read. */
export async function lastDecommission(
  { access, db }: { access: ActionAccess; db: Knex },
  caller: Caller,
  {
    entityRef,
    cluster,
    part,
    orAnyPart,
  }: {
    entityRef: string;
    cluster: string;
    part?: ComponentPart;
    /** With no part and no decommission of the whole that is open, the newest open one of any part will do. */
    orAnyPart?: boolean;
  },
): Promise<EarlierDecommission | undefined> {
  const every = decommissionsIn(await componentHistory(db, entityRef), cluster);
  const ofPart = (wanted: ComponentPart | undefined) =>
    every.filter(
      ({ decommission }) =>
        nameOfPart(decommission.part) === nameOfPart(wanted),
    );
  const [own] = ofPart(part);
  const inherits = orAnyPart && !part && (!own || own.finalize);
  const all = ofPart(inherits ? every.at(0)?.decommission.part : part);
  const refusalOf = await access.gateFor(caller, entityRef, ['decommission']);
  const last = all.find(({ decommission }) => !refusalOf(decommission));
  const operation =
    last && (await new OperationStore(db).find({ id: last.decommission.id }));
  if (!operation) return undefined;
  return {
    operation,
    seenFrom: cluster,
    isComplete: last === all[0] && last.decommission.state === 'succeeded',
    isFinalized: last.finalize !== undefined,
  };
}

/** The clusters for which its record counts. What is asked for in one of a hub's several spokes must not reach the others. */
export function clustersInForce({
  operation: { heading },
  seenFrom,
  isFinalized,
}: EarlierDecommission): string[] {
  const all = clustersOf(heading);
  const isOneOfMany = seenFrom !== heading.cluster && all.length > 2;
  return isFinalized || isOneOfMany ? [seenFrom] : all;
}
