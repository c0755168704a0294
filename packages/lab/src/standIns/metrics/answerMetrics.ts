import { kinds } from '../../kube/kinds';
import { timestamp } from '../../util/timestamp';
import type { Pod } from '../nodes/types';
import type { StandInContext } from '../runtime/StandInContext';
import { usageOf } from './usageOf';

const { apiVersion, kind } = kinds.podMetrics;
const root = `/apis/${apiVersion}`;

/** The body for a request to the metrics API, or `undefined` for "not found". */
export async function answerMetrics(
  context: StandInContext,
  url: string,
): Promise<object | undefined> {
  const [path, search] = url.split('?');
  if (path === root) {
    return {
      apiVersion: 'v1',
      kind: 'APIResourceList',
      groupVersion: apiVersion,
      resources: [
        {
          name: 'pods',
          singularName: '',
          namespaced: true,
          kind,
          verbs: ['get', 'list'],
        },
      ],
    };
  }
  const match = path.match(
    `^${root}(?:/namespaces/([^/]+))?/pods(?:/([^/]+))?$`,
  );
  if (!match) return undefined;
  const [, namespace, name] = match;
  const pods = await context.client.list<Pod>({
    ...kinds.pod,
    namespace,
    labelSelector: new URLSearchParams(search).get('labelSelector') ?? '',
    fieldSelector: `status.phase=Running${
      name ? `,metadata.name=${name}` : ''
    }`,
  });
  const items = await Promise.all(pods.map(pod => podMetrics(context, pod)));
  return name
    ? items[0]
    : { apiVersion, kind: `${kind}List`, metadata: {}, items };
}

async function podMetrics(context: StandInContext, pod: Pod) {
  const { name, namespace, labels } = pod.metadata;
  const usage = await usageOf(context, pod);
  return {
    apiVersion,
    kind,
    metadata: { name, namespace, labels },
    timestamp: timestamp(),
    // The HPA ignores a new pod's CPU until a whole window has passed.
    window: '0s',
    containers: pod.spec.containers.map((container, index) => ({
      name: container.name,
      usage: index === 0 ? usage : { cpu: '0', memory: '0' },
    })),
  };
}
