import type { KubeClient } from '../../kube/KubeClient';
import { ignoreStatus } from '../../kube/KubeError';
import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import type { AnyObject } from '../../kube/types';
import { sha256 } from '../../util/sha256';
import { timestamp } from '../../util/timestamp';

export interface Warning {
  component: string;
  reason: string;
  message: string;
}

/** Repeats fold into one event with a count. */
export async function recordWarning(
  client: KubeClient,
  object: AnyObject,
  warning: Warning,
): Promise<void> {
  const { component, reason, message } = warning;
  const { namespace, uid } = object.metadata;
  const name = `${object.metadata.name.slice(0, 200)}.${sha256(
    uid + reason + message,
  ).slice(0, 16)}`;
  const earlier = await client.get({ ...kinds.event, namespace, name });
  const event = {
    ...kinds.event,
    metadata: { namespace, name },
    involvedObject: { ...refOf(object), uid },
    type: 'Warning',
    reason,
    message,
    source: { component },
    reportingComponent: component,
    count: Number(earlier?.count ?? 0) + 1,
    firstTimestamp: earlier?.firstTimestamp ?? timestamp(),
    lastTimestamp: timestamp(),
  };
  // A namespace that is being deleted takes no new events.
  await client.apply(event, component).catch(ignoreStatus(403, 404));
}
