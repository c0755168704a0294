import type { ClusterObject } from '../model/ClusterObject';
import { type CustomObject, HOLDER_UID_MARK } from './fields/CustomObject';
import { PersistentVolume } from './kinds/storage/PersistentVolume';

/** What retained data is marked with. The marks outlive its holder, its namespace and its entity. */
export const retentionMarks = {
  /** `namespace/name` of the claim or other holder. */
  origin: 'reconciliation-health/retained-from',
  holderUid: HOLDER_UID_MARK,
  owners: 'reconciliation-health/retained-for',
  entity: 'reconciliation-health/retained-entity',
  at: 'reconciliation-health/retained-at',
  /** The Helm release that had installed the holder; empty for none. */
  release: 'reconciliation-health/retained-release',
  /** `namespace/name` of the claim that its owners have reattached it to; empty for none. */
  reattachedTo: 'reconciliation-health/retained-reattached-to',
  /** `namespace/name` of the holder that may have it next; empty for none. */
  reservedFor: 'reconciliation-health/reserved-for',
} as const;

export interface HolderName {
  namespace: string;
  name: string;
}

export interface Retention {
  origin: HolderName;
  holderUid?: string;
  owners?: string;
  entity?: string;
  at?: string;
  reservedFor?: HolderName;
  /** The claim that we reserved it for has had it since, and now stands as its origin. */
  wasReused?: boolean;
}

function parseHolderName(text: string | undefined): HolderName | undefined {
  const [namespace, name] = text?.split('/') ?? [];
  return name ? { namespace, name } : undefined;
}

/** Whether a data record still has, at this JSON Pointer or anywhere, the UID of the holder that it was marked for. */
export function namesMarkedHolder(
  { annotations, spec }: CustomObject,
  pointer?: string,
): boolean {
  return (
    !annotations[retentionMarks.holderUid] ||
    (spec.markedHolderAt ?? []).some(one => one === (pointer ?? one))
  );
}

/** The marks of a volume or a data record. They are void once it has been, or has been set up to be, that of a holder which we did not reserve it for. */
export function retentionOf(object: ClusterObject): Retention | undefined {
  const marks = object.annotations;
  const origin = parseHolderName(marks[retentionMarks.origin]);
  if (!origin || object.namespace) return undefined;
  const holderUid = marks[retentionMarks.holderUid];
  const retention = {
    origin,
    holderUid,
    owners: marks[retentionMarks.owners],
    entity: marks[retentionMarks.entity],
    at: marks[retentionMarks.at],
  };
  const mark = marks[retentionMarks.reservedFor];
  if (!PersistentVolume.is(object))
    return namesMarkedHolder(object)
      ? { ...retention, reservedFor: parseHolderName(mark) }
      : undefined;

  const { namespace, name, uid } = object.spec.claimRef ?? {};
  if (!namespace || !name) return retention;
  const claim = `${namespace}/${name}`;
  const isOrigin = claim === marks[retentionMarks.origin];
  if (uid && (holderUid ? uid === holderUid : isOrigin)) return retention;
  if (uid)
    return claim === (mark ?? marks[retentionMarks.origin])
      ? {
          ...retention,
          origin: { namespace, name },
          holderUid: uid,
          at: object.status.lastPhaseTransitionTime ?? retention.at,
          wasReused: true,
        }
      : undefined;
  // Version 1 reserved a volume without marking for whom.
  return isOrigin || claim === (mark ?? claim)
    ? { ...retention, reservedFor: { namespace, name } }
    : undefined;
}
