import type { ClusterObject } from '../model/ClusterObject';
import type { CooperativeData } from '../model/KindConvention';
import { type GroupKind, kindKey, type Ref, toRef } from '../model/Ref';
import { uniqueBy } from '../model/util/collections';
import { consentingOwners } from './consent';
import type { CustomObject } from './fields/CustomObject';
import type { RuleContext } from './graph/RuleContext';
import { defineIndex } from './graph/defineIndex';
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

/** Volumes, and the records of cooperative kinds' data. */
function dataKindsIn(context: RuleContext): GroupKind[] {
  return uniqueBy<GroupKind>(
    [PersistentVolume, ...dataRecordsIn(context)],
    kindKey,
  );
}

function retainedDataOf(
  object: ClusterObject,
  context: RuleContext,
): RetainedData | undefined {
  const retention = retentionOf(object);
  if (!retention) return undefined;
  const isInUse = !isUnbound(object, context);
  if (isInUse && !retention.wasReused) return undefined;
  const { origin, entity, at, reservedFor } = retention;
  return {
    ref: toRef(object),
    origin,
    entityRef: entity,
    owners: consentingOwners(context.graph, object),
    retainedAt: at,
    size: sizeOfData(object, context),
    reservedFor,
    ...(PersistentVolume.is(object) &&
      describeVolume(context, object, reservedFor)),
    ...(isInUse && { isInUse }),
  };
}

const marked = defineIndex(object => retentionOf(object) && kindKey(object));

/** @public */
export function retainedDataIn(context: RuleContext): RetainedData[] {
  return dataKindsIn(context)
    .flatMap(kind => marked(context.graph, kindKey(kind)))
    .flatMap(object => retainedDataOf(object, context) ?? []);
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
