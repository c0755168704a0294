import type { EntityClusterHealth } from 'backstage-plugin-reconciliation-health-common';
import { useTextStyles } from '../common/useTextStyles';

/** "Could not look" is not "nothing there". */
export function NoneFound(props: {
  kind: string;
  clusters: EntityClusterHealth[];
}) {
  const { kind, clusters } = props;
  const unread = clusters.some(({ notChecked }) =>
    notChecked.some(gap => gap.kind.split(/[./]/).includes(kind)),
  );
  let message = `No ${kind}s.`;
  if (clusters.some(cluster => cluster.stale)) {
    message = `No ${kind}s when last observed.`;
  }
  if (unread) message = `${kind}s could not be checked.`;
  return <p className={useTextStyles().muted}>{message}</p>;
}
