import type { ClusterObject } from '../model/ClusterObject';
import { PersistentVolume } from './kinds/storage/PersistentVolume';

/** What retained data is marked with. The marks outlive its holder, its namespace and its entity. */
export const retentionMarks = {
  /** `namespace/name` of the claim or other holder. */
  origin: 'reconciliation-health/retained-from',
  holderUid: 'reconciliation-health/retained-holder-uid',
  owners: 'reconciliation-health/retained-for',
  entity: 'reconciliation-health/retained-entity',
  at: 'reconciliation-health/retained-at',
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
}

function parseHolderName(text: string | undefined): HolderName | undefined {
  const [namespace, name] = text?.split('/') ?? [];
  return name ? { namespace, name } : undefined;
}

/** The marks of a volume or a data record. Those of a volume that another claim has had since are void. */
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
  if (!PersistentVolume.is(object))
    return {
      ...retention,
      reservedFor: parseHolderName(marks[retentionMarks.reservedFor]),
    };

  const { namespace, name, uid } = object.spec.claimRef ?? {};
  if (uid) return uid === (holderUid ?? uid) ? retention : undefined;
  return {
    ...retention,
    reservedFor: namespace && name ? { namespace, name } : undefined,
  };
}
