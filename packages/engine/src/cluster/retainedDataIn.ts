import type { ClusterObject } from '../model/ClusterObject';
import type { CooperativeData } from '../model/KindConvention';
import { type GroupKind, kindKey, type Ref, toRef } from '../model/Ref';
import { consentingOwners } from './consent';
import type { CustomObject } from './fields/CustomObject';
import type { RuleContext } from './graph/RuleContext';
import { passedTest } from './health/conventions/passedTest';
import { PersistentVolume } from './kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from './kinds/storage/PersistentVolumeClaim';
import { HolderName, retentionOf } from './retentionOf';

/**
 * A volume, or the record of a cooperative kind's data, that was retained and that its holder has let go of.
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
  /** What a claim must ask for to get the volume, besides its size. */
  storageClass?: string;
  accessModes?: string[];
  /** A claim of the name that it is reserved for exists, and has this other volume. */
  passedOverFor?: string;
  /** The claim that it was reserved for has it now. It is listed only while Secrets that are kept with it have not come back. */
  isInUse?: boolean;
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
      const isInUse = !isUnbound(object, context);
      if (!retention || (isInUse && !retention.wasReused)) return [];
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
          ...(PersistentVolume.is(object) &&
            describeVolume(context, object, reservedFor)),
          ...(isInUse && { isInUse }),
        },
      ];
    });
}

function describeVolume(
  { graph }: RuleContext,
  { name, spec }: PersistentVolume,
  reservedFor: HolderName | undefined,
): Partial<RetainedData> {
  const other = graph.get(
    PersistentVolumeClaim,
    reservedFor?.namespace,
    reservedFor?.name,
  )?.spec.volumeName;
  return {
    storageClass: spec.storageClassName,
    accessModes: spec.accessModes,
    ...(other && other !== name && { passedOverFor: other }),
  };
}
