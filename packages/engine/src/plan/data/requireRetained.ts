import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { dataRecordFor, isUnbound } from '../../cluster/retainedDataIn';
import { namesMarkedHolder, retentionOf } from '../../cluster/retentionOf';
import type { ClusterObject } from '../../model/ClusterObject';
import type { PatchOperation } from '../../model/PatchOperation';
import type { Draft } from '../draft/Draft';
import { requireClaimOf } from '../draft/requireClaimOf';
import { testHolder, testUnchanged } from './reservation';
import { isRetained } from './retention';

/** Blocks unless this is retained data that nothing is bound to. Gives the tests with which a patch of it starts. */
export function requireRetained(
  draft: Draft,
  object: ClusterObject,
): PatchOperation[] {
  const { graph, context } = draft;
  const record = dataRecordFor(object, context);
  const isVolume = PersistentVolume.is(object);
  const isMarked =
    record &&
    retentionOf(object) &&
    namesMarkedHolder(object, record.holderUidPath);
  if (isVolume ? !isRetained(object) : !isMarked) {
    draft.block(
      'not-retained',
      `${titled(object)} is not retained data.`,
      object,
    );
    return [];
  }
  const claimRef = isVolume ? object.spec.claimRef : undefined;
  if (isVolume) requireClaimOf(draft, object);
  const [claim] = graph.sourcesOf(object, 'binds');
  if (!isUnbound(object, context))
    draft.block(
      'in-use',
      `${titled(object)} is bound${claim ? ` to ${named(claim)}` : ''}.`,
      object,
    );
  else if (isVolume && !claimRef && !retentionOf(object))
    draft.block(
      'not-retained',
      `${titled(object)} is a free volume, not retained data.`,
      object,
    );
  if (object.deletionTimestamp)
    draft.block(
      'not-applicable',
      `${titled(object)} is being deleted.`,
      object,
    );
  return [
    ...testUnchanged(object),
    ...(record ? testHolder(record, retentionOf(object)?.holderUid) : []),
  ];
}
