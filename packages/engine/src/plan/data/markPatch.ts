import { consentingOwners } from '../../cluster/consent';
import { retentionMarks } from '../../cluster/retentionOf';
import type { ClusterObject } from '../../model/ClusterObject';
import type { PatchOperation } from '../../model/PatchOperation';
import type { Draft } from '../draft/Draft';
import { setAnnotations } from '../draft/jsonPatch';

export interface Marks {
  owners: readonly string[];
  entity?: string;
  at: string;
}

export function marksFor(
  { graph, request, context }: Draft,
  holder: ClusterObject,
): Marks {
  return {
    owners: consentingOwners(graph, holder),
    entity: request.entity?.ref,
    at: new Date(context.now).toISOString(),
  };
}

/** Writes every mark, so that none is left over from an earlier holder. */
export function markPatch(
  holder: ClusterObject,
  { owners, entity = '', at }: Marks,
): PatchOperation[] {
  return setAnnotations({
    [retentionMarks.origin]: `${holder.namespace}/${holder.name}`,
    [retentionMarks.holderUid]: holder.uid,
    [retentionMarks.owners]: owners.join(','),
    [retentionMarks.entity]: entity,
    [retentionMarks.at]: at,
    [retentionMarks.release]:
      holder.annotations['meta.helm.sh/release-name'] ?? '',
    [retentionMarks.reservedFor]: '',
    [retentionMarks.reattachedTo]: '',
  });
}
