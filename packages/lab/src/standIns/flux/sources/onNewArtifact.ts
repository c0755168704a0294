import type { Kind } from '../../../kube/types';
import type { StandInContext } from '../../runtime/StandInContext';
import { isReady } from '../conditions';
import type { Source } from '../types';

/** Calls back when a source becomes ready, or gets a new revision. */
export function onNewArtifact(
  context: StandInContext,
  kind: Kind,
  listener: (source: Source) => void,
): void {
  const revisions = new Map<string | undefined, string | undefined>();
  context.informer<Source>(kind).onChange(source => {
    const revision = isReady(source)
      ? source.status?.artifact?.revision
      : undefined;
    const isNew =
      revision !== undefined && revision !== revisions.get(source.metadata.uid);
    revisions.set(source.metadata.uid, revision);
    if (isNew) listener(source);
  });
}
