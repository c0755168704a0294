import type { GroupKind } from '../../model/Ref';
import type { ClusterGraph } from './ClusterGraph';

/** Whether a reference names something that was looked for and is not there. */
export function isMissing(
  graph: ClusterGraph,
  { group, kind }: GroupKind,
  namespace: string | undefined,
  name: string | undefined,
): boolean {
  return name !== undefined && graph.isAbsent({ group, kind, namespace, name });
}
