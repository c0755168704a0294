import type { KubeClient } from '../../kube/KubeClient';
import { kinds } from '../../kube/kinds';
import { timestamp } from '../../util/timestamp';

export async function registerNode(
  client: KubeClient,
  name: string,
  logPort: number,
): Promise<void> {
  const resources = {
    cpu: '8',
    memory: '32Gi',
    'ephemeral-storage': '100Gi',
    pods: '250',
  };
  const condition = (type: string, status: string, reason: string) => ({
    type,
    status,
    reason,
    lastHeartbeatTime: timestamp(),
    lastTransitionTime: timestamp(),
  });
  await client.create({
    ...kinds.node,
    metadata: {
      name,
      labels: {
        'kubernetes.io/hostname': name,
        'kubernetes.io/os': 'linux',
        'kubernetes.io/arch': 'amd64',
        'node.kubernetes.io/instance-type': 'standard-8',
      },
    },
    status: {
      capacity: resources,
      allocatable: resources,
      addresses: [
        { type: 'InternalIP', address: '127.0.0.1' },
        { type: 'Hostname', address: name },
      ],
      daemonEndpoints: { kubeletEndpoint: { Port: logPort } },
      nodeInfo: { operatingSystem: 'linux', architecture: 'amd64' },
      conditions: [
        condition('MemoryPressure', 'False', 'KubeletHasSufficientMemory'),
        condition('DiskPressure', 'False', 'KubeletHasNoDiskPressure'),
        condition('PIDPressure', 'False', 'KubeletHasSufficientPID'),
        condition('Ready', 'True', 'KubeletReady'),
      ],
    },
  });
  // Admission taints each new node as not ready, and the controller that would lift the taint is off.
  await client.patch({ ...kinds.node, name }, { spec: { taints: null } });
}
