import type { KubeClient } from '../../kube/KubeClient';
import { ignoreStatus } from '../../kube/KubeError';
import { kinds } from '../../kube/kinds';
import { refOf } from '../../kube/refOf';
import { messageOf } from '../../util/messageOf';
import { timestamp } from '../../util/timestamp';
import { removeFinalizer } from '../runtime/finalizers';
import type { Requeue } from '../runtime/runController';
import { advanceDeletion, isArgoFinalizer } from './advanceDeletion';
import { advanceOperation, isOver } from './advanceOperation';
import { argoNamespace } from './conventions';
import type { Destinations } from './Destinations';
import { readSettings } from './readSettings';
import { refresh, setHealth } from './refresh';
import type { Repository } from './Repository';
import { setCondition } from './setCondition';
import type { Application, ApplicationDraft, OperationState } from './types';

export interface Installation {
  /** For the cluster that holds the Applications. */
  client: KubeClient;
  destinations: Destinations;
  repository: Repository;
}

/** Refreshes the status, and then works on the Application's operation or, once there is none, on its deletion. */
export async function reconcileApplication(
  { client, destinations, repository }: Installation,
  read: Application,
): Promise<Requeue> {
  const app: ApplicationDraft = structuredClone({
    ...read,
    status: read.status ?? {},
  });
  const [settings, destination, project] = await Promise.all([
    readSettings(client),
    destinations.of(app),
    client.get({
      ...kinds.appProject,
      namespace: argoNamespace,
      name: app.spec.project,
    }),
  ]);
  if (!project || typeof destination === 'string') {
    reportInvalid(app, project && String(destination));
    await client.update(app);
    return undefined;
  }

  setCondition(app, 'InvalidSpecError');
  const pass = { app, destination, settings };
  const delays = await refresh(pass, repository);
  // A new operation is saved before it runs, so that it cannot slip past a change of the sync policy.
  await client.update(app);

  if (read.operation) {
    const { state, requeue } = await advanceOperation(
      pass,
      read.operation,
      repository,
    );
    await amend(client, app, fresh => recordOperation(fresh, state));
    delays.push(requeue);
  } else if (app.metadata.deletionTimestamp) {
    // Nothing ever clears a DeletionError.
    const done = await advanceDeletion(pass, repository.render(app)).catch(
      error =>
        amend(client, app, fresh =>
          setCondition(fresh, 'DeletionError', messageOf(error)),
        ),
    );
    if (done) await removeFinalizer(client, app, done);
  }
  return Math.min(...delays.map(delay => delay ?? Infinity));
}

/** Without `clusterError`, it is the project that is missing. */
function reportInvalid(app: ApplicationDraft, clusterError?: string): void {
  const { metadata, spec, status } = app;
  status.sync = { status: 'Unknown' };
  setHealth(app, 'Unknown');
  setCondition(
    app,
    'InvalidSpecError',
    clusterError ??
      `Application referencing project ${spec.project} which does not exist`,
  );
  if (!metadata.deletionTimestamp) return;
  if (clusterError) {
    metadata.finalizers = metadata.finalizers?.filter(
      finalizer => !isArgoFinalizer(finalizer),
    );
  } else {
    setCondition(
      app,
      'DeletionError',
      `error getting app project "${spec.project}": appproject.argoproj.io "${spec.project}" not found`,
    );
  }
}

function recordOperation(app: ApplicationDraft, state: OperationState): void {
  const { status } = app;
  if (isOver(state)) {
    delete app.operation;
    status.reconciledAt = timestamp();
    recordHistory(app, state);
  }
  status.operationState =
    status.operationState?.phase === 'Terminating' && !isOver(state)
      ? { ...state, phase: 'Terminating' }
      : state;
}

/** Saves what has already happened, whatever else has changed on the Application meanwhile. */
async function amend(
  client: KubeClient,
  app: Application,
  change: (fresh: ApplicationDraft) => void,
): Promise<undefined> {
  for (;;) {
    const fresh = await client.get<ApplicationDraft>(refOf(app));
    if (!fresh || fresh.metadata.uid !== app.metadata.uid) return undefined;
    fresh.status ??= {};
    change(fresh);
    if (await client.update(fresh).catch(ignoreStatus(409))) return undefined;
  }
}

const HISTORY_LIMIT = 10;

/** Only a sync of everything that succeeded goes into the history. */
function recordHistory(
  { status }: ApplicationDraft,
  { phase, operation, syncResult, startedAt }: OperationState,
): void {
  if (phase !== 'Succeeded' || operation.sync?.resources || !syncResult) return;
  const { history = [] } = status;
  const { revision, source } = syncResult;
  const id = (history.at(-1)?.id ?? -1) + 1;
  status.history = [
    ...history,
    {
      id,
      revision,
      source,
      deployStartedAt: startedAt,
      deployedAt: timestamp(),
    },
  ].slice(-HISTORY_LIMIT);
}
