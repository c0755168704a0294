import { named } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { sizeOfData } from '../../cluster/retainedDataIn';
import { HolderName, retentionOf } from '../../cluster/retentionOf';
import { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { formatSize } from '../../model/util/formatSize';
import { code } from '../../model/util/wording';
import { Draft } from '../draft/Draft';
import { VolumeFate } from '../draft/Plan';

type Described = Pick<VolumeFate, 'volume' | 'size' | 'origin'>;

/** What a plan says of retained data: people know it by the claim that had it, and not by a volume's name. */
export function describeData(
  { context }: Draft,
  data: ClusterObject,
): Described {
  const origin = originOf(data);
  return {
    volume: toRef(data),
    size: formatSize(sizeOfData(data, context)),
    ...(origin && { origin: `${origin.namespace}/${origin.name}` }),
  };
}

export function originOf(data: ClusterObject): HolderName | undefined {
  const { namespace, name } =
    (PersistentVolume.is(data) && data.spec.claimRef) || {};
  return (
    retentionOf(data)?.origin ??
    (namespace && name ? { namespace, name } : undefined)
  );
}

export function namedByOrigin(data: ClusterObject): string {
  const origin = originOf(data);
  return origin
    ? `the data of ${code(`${origin.namespace}/${origin.name}`)} on ${named(
        data,
      )}`
    : named(data);
}
