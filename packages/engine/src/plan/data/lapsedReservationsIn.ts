import type { RuleContext } from '../../cluster/graph/RuleContext';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { dataRecordFor, retainedDataIn } from '../../cluster/retainedDataIn';
import { retentionOf } from '../../cluster/retentionOf';
import type { PatchOperation } from '../../model/PatchOperation';
import type { Ref } from '../../model/Ref';
import {
  testHolder,
  testUnchanged,
  unreserveRecord,
  unreserveVolume,
} from './reservation';

/** @public */
export interface LapsedReservation {
  ref: Ref;
  namespace: string;
  /** Ends the reservation, and fails if the object has changed since it was read. */
  patch: PatchOperation[];
}

/**
 * Retained data that is reserved for a namespace which is going, or is not in the snapshot. Whoever next made one of
 * that name would get it. Namespaces may be unread or behind, so look this one up before sending the patch.
 * @public
 */
export function lapsedReservationsIn(
  context: RuleContext,
): LapsedReservation[] {
  const { graph } = context;
  return retainedDataIn(context).flatMap(({ ref, reservedFor }) => {
    const object = graph.find(ref);
    if (!object || !reservedFor) return [];
    const home = graph.get(Namespace, undefined, reservedFor.namespace);
    if (home && !home.deletionTimestamp) return [];

    const record = dataRecordFor(object, context);
    const patch = [
      ...testUnchanged(object),
      ...(PersistentVolume.is(object) ? [unreserveVolume(object)] : []),
      ...(record
        ? [
            ...testHolder(record, retentionOf(object)?.holderUid),
            ...unreserveRecord(record),
          ]
        : []),
    ];
    return [{ ref, namespace: reservedFor.namespace, patch }];
  });
}
