import { randomUUID } from 'node:crypto';
import { kinds, KubeObject } from 'reconciliation-health-lab';
import { Row } from '../Bench';
import { count, millis, times } from '../figures';
import {
  deploymentOf,
  looseObjects,
  podOf,
  replicaSetOf,
  teamObjects,
} from '../fleet/manifests';
import {
  Component,
  componentAt,
  COMPONENTS_PER_TEAM,
  componentsUpTo,
} from '../fleet/naming';
import { condition, earlier, replicaStatus } from '../fleet/statuses';
import { timeEvaluation } from '../timeEvaluation';

const NODES = 500;
const PODS = 2000;
const PODS_PER_TEMPLATE = 20;

export async function measurePending(): Promise<Row[]> {
  const components = componentsUpTo(PODS / PODS_PER_TEMPLATE);
  const ids = components.map(({ name }) => name);
  const [placed, waiting] = [false, true].map(isPending =>
    clusterWith(components, isPending),
  );
  // Or the first would also pay for warming up the code that both run.
  for (const raws of [placed, waiting, placed, waiting])
    timeEvaluation(raws, ids);
  const [running, pending] = [placed, waiting].map(raws =>
    timeEvaluation(raws, ids),
  );
  const explained = pending.codes.filter(code => code === 'pod.unschedulable');
  if (running.codes.length > 0 || explained.length !== components.length)
    throw new Error(
      `The running pods have ${
        running.codes.length
      } findings, and the pending ones ${[...new Set(pending.codes)]}`,
    );
  return [
    {
      measure: `${count(
        PODS,
      )} pending pods on ${NODES} nodes, against running ones`,
      target: '2×',
      result: `${times(pending.ms / running.ms)}: ${millis(
        pending.ms,
      )} against ${millis(running.ms)}`,
      met: pending.ms <= 2 * running.ms,
    },
  ];
}

function created(object: KubeObject): KubeObject {
  return {
    ...object,
    metadata: {
      ...object.metadata,
      uid: randomUUID(),
      generation: 1,
      creationTimestamp: earlier,
    },
  };
}

function clusterWith(
  components: Component[],
  isPending: boolean,
): KubeObject[] {
  const teams = Array.from({ length: NODES }, (_, team) =>
    componentAt(team * COMPONENTS_PER_TEAM),
  );
  const ready = isPending ? 0 : PODS_PER_TEMPLATE;
  const scaled = (object: KubeObject) =>
    created({
      ...object,
      spec: { ...object.spec, replicas: PODS_PER_TEMPLATE },
      status: {
        ...replicaStatus(ready),
        replicas: PODS_PER_TEMPLATE,
        updatedReplicas: PODS_PER_TEMPLATE,
      },
    });
  const workloads = components.flatMap((component, index) => {
    const deployment = scaled(deploymentOf(component));
    const owner = scaled(replicaSetOf(component, deployment));
    const pods = Array.from({ length: PODS_PER_TEMPLATE }, (_, at) => {
      const { node } = teams[(index * PODS_PER_TEMPLATE + at) % NODES];
      const pod = podOf(
        { ...component, node },
        { owner, suffix: String(at), state: 'running' },
      );
      // No node has that many cores, and no two templates ask for the same.
      return created(isPending ? unplaced(pod, 33 + index) : pod);
    });
    const settings = looseObjects(component).filter(
      ({ kind }) => kind === kinds.configMap.kind,
    );
    return [deployment, owner, ...pods, ...settings.map(created)];
  });
  const base = teams.flatMap((team, at) =>
    teamObjects(team).filter(
      ({ kind }) =>
        kind === kinds.node.kind ||
        at * COMPONENTS_PER_TEAM < components.length,
    ),
  );
  return [...base.map(created), ...workloads];
}

function unplaced(pod: KubeObject, cores: number): KubeObject {
  return {
    ...pod,
    spec: {
      containers: [
        {
          name: 'main',
          image: 'registry.example/app:1.4.2',
          resources: { requests: { cpu: String(cores) } },
        },
      ],
    },
    status: {
      phase: 'Pending',
      conditions: [
        {
          ...condition('PodScheduled', false, 'Unschedulable'),
          message: `0/${NODES} nodes are available: ${NODES} Insufficient cpu.`,
        },
      ],
    },
  };
}
