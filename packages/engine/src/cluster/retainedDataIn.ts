import type { ClusterObject } from '../model/ClusterObject';
import type { CooperativeData } from '../model/KindConvention';
import { type GroupKind, kindKey, type Ref, toRef } from '../model/Ref';
import { consentingOwners } from './consent';
import type { CustomObject } from './fields/CustomObject';
import type { RuleContext } from './graph/RuleContext';
import { passedTest } from './health/conventions/passedTest';
import { PersistentVolume } from './kinds/storage/PersistentVolume';
import { retentionOf } from './retentionOf';

/**
 * A volume, or the record of a cooperative kind's data, that was retained and that nothing is bound to.
 * @public
 */
export interface RetainedData {
  ref: Ref;
  origin: { namespace: string; name: string };
  entityRef?: string;
  owners: string[];
  retainedAt?: string;
  /** A Kubernetes quantity, or what the kind's own field says. */
  size?: string;
  reservedFor?: { namespace: string; name: string };
}

export type DataRecord = CooperativeData['record'];

export function dataRecordsIn({ conventions }: RuleContext): DataRecord[] {
  return [...conventions.values()].flatMap(
    ({ cooperative }) => cooperative?.data?.record ?? [],
  );
}

export function dataRecordFor(
  kind: GroupKind,
  context: RuleContext,
): DataRecord | undefined {
  return dataRecordsIn(context).find(
    record => kindKey(record) === kindKey(kind),
  );
}

export function sizeOfData(
  object: ClusterObject,
  context: RuleContext,
): string | undefined {
  if (PersistentVolume.is(object)) return object.spec.capacity?.storage;
  const record: CustomObject = object;
  return record.status.fields?.[
    dataRecordFor(object, context)?.sizeField ?? ''
  ];
}

export function isUnbound(
  object: ClusterObject,
  context: RuleContext,
): boolean {
  if (!PersistentVolume.is(object))
    return (
      passedTest(object, dataRecordFor(object, context)?.unbound) !== undefined
    );
  return (
    ['Released', 'Available', 'Failed'].includes(object.status.phase ?? '') &&
    context.graph.sourcesOf(object, 'binds').length === 0
  );
}

/** @public */
export function retainedDataIn(context: RuleContext): RetainedData[] {
  const { graph } = context;
  const kinds = new Map(
    [PersistentVolume, ...dataRecordsIn(context)].map(
      (kind): [string, GroupKind] => [kindKey(kind), kind],
    ),
  );
  return [...kinds.values()]
    .flatMap(kind => graph.list(kind))
    .flatMap(object => {
      const retention = retentionOf(object);
      if (!retention || !isUnbound(object, context)) return [];
      const { origin, entity, at, reservedFor } = retention;
      return [
        {
          ref: toRef(object),
          origin,
          entityRef: entity,
          owners: consentingOwners(graph, object),
          retainedAt: at,
          size: sizeOfData(object, context),
          reservedFor,
        },
      ];
    });
}
