import type { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import type { DataRecord } from '../../cluster/retainedDataIn';
import {
  type HolderName,
  retentionMarks,
  retentionOf,
} from '../../cluster/retentionOf';
import type { ClusterObject } from '../../model/ClusterObject';
import type { PatchOperation } from '../../model/PatchOperation';
import { setAnnotations, testIdentity } from '../draft/jsonPatch';

/** No claim has this UID, so a volume that names it is Released. */
const NOBODY = '00000000-0000-0000-0000-000000000000';

/** Fails if anything has touched the object since it was read. A claim that binds it meanwhile has. */
export function testUnchanged(object: ClusterObject): PatchOperation[] {
  const { resourceVersion } = object;
  return [
    testIdentity(object),
    ...(resourceVersion
      ? [
          {
            op: 'test' as const,
            path: '/metadata/resourceVersion',
            value: resourceVersion,
          },
        ]
      : []),
  ];
}

/** Fails unless the record still names the holder that it was retained from. */
export function testHolder(
  record: DataRecord,
  holderUid: string | undefined,
): PatchOperation[] {
  return holderUid
    ? [{ op: 'test', path: record.holderUidPath, value: holderUid }]
    : [];
}

export function reserveRecord(
  record: DataRecord,
  { namespace, name }: HolderName,
): PatchOperation[] {
  const fill = (_key: string, value: unknown) =>
    typeof value === 'string'
      ? value
          .replaceAll('{{namespace}}', namespace)
          .replaceAll('{{name}}', name)
      : value;
  const operations: PatchOperation[] = JSON.parse(
    JSON.stringify(record.reserve),
    fill,
  );
  return [
    ...operations,
    ...setAnnotations({ [retentionMarks.reservedFor]: `${namespace}/${name}` }),
  ];
}

export function unreserveRecord(record: DataRecord): PatchOperation[] {
  return [
    ...record.unreserve,
    ...setAnnotations({ [retentionMarks.reservedFor]: '' }),
  ];
}

/** Without a UID the volume binds to the next claim of that name. With one that no claim has, it binds to none. */
function setClaimRef(claim: HolderName & { uid?: string }): PatchOperation {
  return {
    op: 'add',
    path: '/spec/claimRef',
    value: { apiVersion: 'v1', kind: PersistentVolumeClaim.kind, ...claim },
  };
}

/** The mark tells our reservation from one that someone makes by hand, for data that may be another's by then. */
export function reserveVolume({
  namespace,
  name,
}: HolderName): PatchOperation[] {
  return [
    setClaimRef({ namespace, name }),
    ...setAnnotations({ [retentionMarks.reservedFor]: `${namespace}/${name}` }),
  ];
}

export function unreserveVolume(volume: PersistentVolume): PatchOperation {
  const retention = retentionOf(volume);
  const {
    namespace = 'default',
    name = volume.name,
    uid,
  } = volume.spec.claimRef ?? {};
  return setClaimRef({
    ...(retention?.origin ?? { namespace, name }),
    uid: uid ?? retention?.holderUid ?? NOBODY,
  });
}
