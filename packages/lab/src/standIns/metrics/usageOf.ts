import { kinds } from '../../kube/kinds';
import { type PodScript, scriptAnnotation } from '../nodes/podScript';
import type { Pod } from '../nodes/types';
import type { StandInContext } from '../runtime/StandInContext';

const idle = { cpu: 1, memory: 16 };

/** What the script says that the pod uses now. Its owner's annotations win, since they can change without a rollout. */
export async function usageOf(
  context: StandInContext,
  pod: Pod,
): Promise<{ cpu: string; memory: string }> {
  const { namespace, ownerReferences: [ownerRef] = [] } = pod.metadata;
  const owner =
    ownerRef && (await context.client.get({ ...ownerRef, namespace }));
  const annotations = {
    ...pod.metadata.annotations,
    ...owner?.metadata.annotations,
  };
  const numbers = (setting: keyof PodScript) => {
    const text = annotations[scriptAnnotation(setting)];
    const values = text?.split(',').map(Number);
    if (values?.some(value => !(value >= 0)))
      throw new Error(
        `${scriptAnnotation(setting)} must hold numbers, not "${text}"`,
      );
    return values;
  };
  const step = Math.floor(
    Date.now() / 1000 / (numbers('usage-step-seconds')?.[0] || 30),
  );
  const current = (setting: keyof PodScript) => {
    const values = numbers(setting);
    return values?.[step % values.length];
  };
  const sharers = context
    .informer<Pod>(kinds.pod)
    .all()
    .filter(
      ({ metadata, status }) =>
        ownerRef &&
        metadata.ownerReferences?.[0].uid === ownerRef.uid &&
        status?.phase === 'Running' &&
        !metadata.deletionTimestamp,
    );
  const used = (resource: keyof typeof idle) => {
    const total = current(`total-${resource}`);
    return Math.round(
      total === undefined
        ? current(resource) ?? idle[resource]
        : total / Math.max(sharers.length, 1),
    );
  };
  return { cpu: `${used('cpu')}m`, memory: `${used('memory')}Mi` };
}
