import { kinds } from '../../kube/kinds';
import { runController } from '../runtime/runController';
import type { StandInContext } from '../runtime/StandInContext';
import { isFinished, Kubelet } from './Kubelet';
import { registerNode } from './registerNode';
import { serveLogs } from './serveLogs';
import type { Pod } from './types';

const nodeNames = ['lab-node-1', 'lab-node-2', 'lab-node-3'];

export async function startNodes(context: StandInContext): Promise<void> {
  const kubelet = new Kubelet(context);
  const logPort = await serveLogs(context, kubelet);
  await Promise.all(
    nodeNames.map(name => registerNode(context.client, name, logPort)),
  );

  const pods = runController<Pod>(context, {
    kind: kinds.pod,
    wants: ({ spec, status, metadata }) =>
      !!spec.nodeName &&
      (!isFinished(status?.phase) || !!metadata.deletionTimestamp),
    trigger: ({ spec, metadata }) => [spec, metadata.annotations],
    reconcile: pod => kubelet.sync(pod),
  });
  for (const kind of [kinds.secret, kinds.configMap]) {
    context.informer(kind).onChange(({ metadata: { namespace } }) => {
      pods.wake(
        pod =>
          pod.metadata.namespace === namespace &&
          pod.status?.phase === 'Pending',
      );
    });
  }
  context.informer(kinds.node).onChange(({ metadata: { name } }) => {
    // A new label may be the cure for a crash loop, and tests should not have to sit out its back-off.
    kubelet.runs.forEach(
      run => run.pod.spec.nodeName === name && run.skipBackOff(),
    );
    pods.wake(pod => pod.spec.nodeName === name);
  });
}
