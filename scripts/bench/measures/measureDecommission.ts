import {
  OpenPlan,
  Operation,
  PLUGIN_ID,
} from 'backstage-plugin-reconciliation-health-common';
import {
  deployment,
  kinds,
  type Lab,
  startLab,
  waitFor,
} from 'reconciliation-health-lab';
import { progress } from '../../util/output';
import { Bench, Row } from '../Bench';
import { count } from '../figures';
import { CLUSTER_NAME, Component, componentsUpTo } from '../fleet/naming';
import { FleetApp, startFleetApp } from '../startFleetApp';

const CRDS = 300;
const MAX_REQUESTS = 900;

/** On a lab of its own, since a removal needs the controllers. */
export async function measureDecommission(bench: Bench): Promise<Row[]> {
  const dir = bench.scope.temporaryDirectory('bench-full-lab');
  const lab = await bench.scope.own(
    () => startLab({ dir, onProgress: progress }),
    started => started.stop(),
  );
  const [large, small] = componentsUpTo(2).map(one => ({
    ...one,
    namespace: one.place === 0 ? 'large' : one.namespace,
  }));
  await deploy(lab, large, { workloads: 5, others: 24 });
  await deploy(lab, small, { workloads: 2, others: 4 });
  const as = (role: 'reader' | 'actor') => ({
    url: lab.url,
    caData: lab.caData,
    token: lab.token(role),
  });
  const app = await startFleetApp(bench, {
    cluster: as('reader'),
    actor: as('actor'),
    components: 2,
  });

  const thirty = await decommission(app, large);
  await define(lab);
  const seven = await decommission(app, small);
  return [
    {
      measure: `Requests to decommission 7 objects where there are ${CRDS} CRDs`,
      target: count(MAX_REQUESTS),
      result: seven.text,
      met: seven.requests <= MAX_REQUESTS,
    },
    {
      measure: 'Requests to decommission 30 objects',
      target: 'Fewer than 2,487, with fewer than 34 lists of every pod',
      result: `${thirty.text}, with ${thirty.podLists} lists of every pod`,
      met: thirty.requests < 2487 && thirty.podLists < 34,
    },
  ];
}

/** With one claim, which the first workload mounts. */
async function deploy(
  lab: Lab,
  { name: id, namespace }: Component,
  { workloads, others }: { workloads: number; others: number },
) {
  const metadataOf = (name: string) => ({
    namespace,
    name,
    labels: { 'backstage.io/kubernetes-id': id },
  });
  const volumes = [
    { name: 'data', persistentVolumeClaim: { claimName: 'data' } },
  ];
  await lab.apply([
    {
      ...kinds.namespace,
      metadata: {
        name: namespace,
        annotations: { 'reconciliation-health/owners': 'group:default/team-a' },
      },
    },
    {
      ...kinds.claim,
      metadata: metadataOf('data'),
      spec: {
        accessModes: ['ReadWriteOnce'],
        resources: { requests: { storage: '1Gi' } },
      },
    },
    ...Array.from({ length: workloads }, (_, at) => ({
      ...deployment(namespace, `web-${at}`, {
        pod: at === 0 ? { volumes } : {},
      }),
      metadata: metadataOf(`web-${at}`),
    })),
    ...Array.from({ length: others }, (_, at) =>
      at < workloads
        ? {
            ...kinds.service,
            metadata: metadataOf(`web-${at}`),
            spec: { selector: { app: `web-${at}` }, ports: [{ port: 80 }] },
          }
        : { ...kinds.configMap, metadata: metadataOf(`settings-${at}`) },
    ),
  ]);
  await waitFor(
    'the pods',
    async () =>
      (
        await lab.list({ ...kinds.pod, namespace })
      ).filter(({ status }) => status?.phase === 'Running').length ===
      workloads,
  );
}

async function define(lab: Lab): Promise<void> {
  for (let at = 0; at < CRDS; at++) {
    const group = `group-${at % 30}.bench.example`;
    await lab.apply({
      ...kinds.crd,
      metadata: { name: `things${at}.${group}` },
      spec: {
        group,
        scope: 'Namespaced',
        names: { kind: `Thing${at}`, plural: `things${at}` },
        versions: [
          {
            name: 'v1',
            served: true,
            storage: true,
            schema: { openAPIV3Schema: { type: 'object' } },
          },
        ],
      },
    });
  }
}

/** Counts all but the scan's watches, from the request for a plan to the end of the operation. */
async function decommission({ guest, probe }: FleetApp, { name }: Component) {
  const post = async <T>(path: string, body: object): Promise<T> => {
    const response = await guest.post(`/api/${PLUGIN_ID}/${path}`, body);
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };
  const start = Date.now();
  const plan = await post<OpenPlan>('plans', {
    action: 'decommission',
    cluster: CLUSTER_NAME,
    entityRef: `component:default/${name}`,
  });
  const { id } = await post<Operation>('operations', {
    planId: plan.id,
    confirmation: plan.confirmation,
    acknowledged: plan.unknownEffects.map(one => one.name),
  });
  const confirmedAt = Date.now();
  const { state, outcome } = await waitFor(
    'the end of the operation',
    async () => {
      const operation = await guest.json<Operation>(
        `/api/${PLUGIN_ID}/operations/${id}`,
      );
      return operation.state !== 'running' && operation;
    },
    600_000,
  );
  if (state !== 'succeeded')
    throw new Error(`The decommission of ${name} is ${state}: ${outcome}`);
  const { all, watches, podLists } = probe.requests(start);
  const before = probe.requests(start, confirmedAt);
  const requests = all - watches;
  return {
    requests,
    podLists,
    text: `${count(requests)}, of which ${count(
      before.all - before.watches,
    )} plan and confirm it`,
  };
}
