// The process that owns a lab: it runs the control plane and the stand-ins, and ends them when its starter goes.
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { ControlPlane } from '../controlPlane/ControlPlane';
import { loadCrds } from '../controlPlane/loadCrds';
import { applyManifests } from '../kube/applyManifests';
import { KubeClient } from '../kube/KubeClient';
import { kinds } from '../kube/kinds';
import { writeKubeconfig } from '../kube/writeKubeconfig';
import { announceCommits } from '../realControllers/announceCommits';
import { ControllersProgram } from '../realControllers/ControllersProgram';
import { isGitOpsTool } from '../realControllers/gitOpsTools';
import { serveSources } from '../realControllers/serveSources';
import { labPaths } from '../util/paths';
import { MetricsServer } from '../standIns/metrics/MetricsServer';
import { StandInContext } from '../standIns/runtime/StandInContext';
import { startStandIns } from '../standIns/startStandIns';
import { messageOf } from '../util/messageOf';
import { createAccounts } from './createAccounts';
import { FurtherClusters } from './FurtherClusters';
import type {
  ClusterRequest,
  LabState,
  SupervisorConfig,
  SupervisorMessage,
} from './protocol';
import { serveCommands } from './serveCommands';

const config: SupervisorConfig = JSON.parse(process.argv[2]);
const paths = labPaths(config.dir);
const controlPlane = new ControlPlane(config.dir, config.tools, fail);
const furtherClusters = new FurtherClusters(config);
const controllersProgram = new ControllersProgram(fail);
let isReady = false;

function tell(message: SupervisorMessage): void {
  if (process.connected) process.send?.(message, () => {});
}

async function shutDown({ keepLogs = false } = {}): Promise<void> {
  try {
    await Promise.all([
      controlPlane.stop(),
      furtherClusters.stop(),
      controllersProgram.stop(),
    ]);
    rmSync(keepLogs ? paths.state : config.dir, {
      recursive: true,
      force: true,
      maxRetries: 5,
    });
  } finally {
    // This process leads a group of its own, which also holds any Helm command still running.
    process.kill(-process.pid, 'SIGKILL');
  }
}

function fail(error: unknown): void {
  console.error(error);
  tell({ type: 'failed', text: messageOf(error) });
  shutDown({ keepLogs: true });
}

async function start(): Promise<void> {
  tell({ type: 'progress', text: 'Starting etcd and the API server' });
  const [connection, crds] = await Promise.all([
    controlPlane.startApiServer(),
    Promise.resolve().then(() =>
      config.crds === false ? [] : loadCrds(config.crds),
    ),
  ]);
  const client = new KubeClient(connection);

  tell({ type: 'progress', text: `Installing ${crds.length} CRDs` });
  await Promise.all(crds.map(crd => applyManifests(client, crd)));

  tell({
    type: 'progress',
    text: 'Starting the controllers and the stand-ins',
  });
  controlPlane.startControllers();
  await applyManifests(client, {
    ...kinds.namespace,
    metadata: { name: 'lab-system' },
  });
  const accounts = await createAccounts(client, config.tools.helm);
  for (const [role, token] of Object.entries(accounts))
    writeKubeconfig(paths.kubeconfig(role), { ...connection, token });
  const tokens = { admin: connection.token, ...accounts };
  const context = new StandInContext(client, config.dir, config.tools);
  context.git.create();
  const proxyUrl = await serveSources(context);
  const metrics = new MetricsServer(context);
  const leftOut = [...config.without, ...(config.controllers?.tools ?? [])];
  await startStandIns(context, metrics, leftOut);
  leftOut.filter(isGitOpsTool).forEach(tool => announceCommits(context, tool));
  if (config.controllers) {
    tell({ type: 'progress', text: `Starting ${config.controllers.program}` });
    await controllersProgram.start(context, config.controllers, proxyUrl);
  }

  const state: LabState = {
    pid: process.pid,
    url: connection.url,
    caData: connection.caData,
    tokens,
    proxyUrl,
    gitBinary: config.tools.git,
    without: config.without,
    controlPort: await serveCommands(connection.token, {
      ping: () => {},
      'add-cluster': (request: ClusterRequest) =>
        furtherClusters.add(client, request),
      'restart-api-server': async () => {
        await controlPlane.restartApiServer(connection);
        await metrics.whenDiscovered();
      },
      'start-metrics': () => metrics.start(),
      'stop-metrics': () => metrics.stop(),
      stop: () => setImmediate(shutDown),
    }),
  };
  writeFileSync(`${paths.state}.new`, JSON.stringify(state), { mode: 0o600 });
  renameSync(`${paths.state}.new`, paths.state);
  isReady = true;
  tell({ type: 'ready' });
}

// The channel closes however the starter ends, even by SIGKILL.
process.on('disconnect', () => (isReady && config.keepRunning) || shutDown());
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
  process.on(signal, () => shutDown());
process.on('uncaughtException', fail);
if (process.connected) start().catch(fail);
else shutDown();
