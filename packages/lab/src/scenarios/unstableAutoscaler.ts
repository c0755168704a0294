import { kinds } from '../kube/kinds';
import { podScript } from '../standIns/nodes/podScript';
import { entityLabels, type Scenario, scenarioTimeoutMs } from './Scenario';
import { podTemplate } from './workloads';

const name = 'consumer';
const changesToReach = 6;

export const unstableAutoscaler: Scenario = {
  needs: ['nodes', 'metrics'],
  async run(lab, namespace) {
    const metadata = { namespace, name, labels: entityLabels(namespace) };
    // At a target of 50m a pod, these loads call for 3 and for 5 replicas.
    const annotations = podScript({
      'total-cpu': '140,240',
      'usage-step-seconds': 3,
    });
    await lab.apply([
      {
        ...kinds.replicationController,
        metadata: { ...metadata, annotations },
        spec: {
          replicas: 3,
          template: podTemplate(name, {
            container: { resources: { requests: { cpu: '100m' } } },
          }),
        },
      },
      {
        ...kinds.autoscaler,
        metadata,
        spec: {
          scaleTargetRef: { ...kinds.replicationController, name },
          minReplicas: 2,
          maxReplicas: 8,
          metrics: [
            {
              type: 'Resource',
              resource: {
                name: 'cpu',
                target: { type: 'Utilization', averageUtilization: 50 },
              },
            },
          ],
          behavior: {
            scaleDown: { stabilizationWindowSeconds: 0 },
            scaleUp: {
              policies: [{ type: 'Pods', value: 4, periodSeconds: 1 }],
            },
          },
        },
      },
    ]);

    const hasFlapped = async () => {
      const events = await lab.list({
        ...kinds.event,
        namespace,
        fieldSelector: 'reason=SuccessfulRescale',
      });
      return (
        events.reduce((sum, { count }) => sum + Number(count), 0) >=
        changesToReach
      );
    };
    await lab.waitFor('the autoscaler to flap', hasFlapped, scenarioTimeoutMs);
    // It goes on for as long as the lab runs, so slow it down.
    await lab.patch(
      { ...kinds.replicationController, namespace, name },
      { metadata: { annotations: podScript({ 'usage-step-seconds': 20 }) } },
    );
  },
};
