import { isDeepStrictEqual } from 'node:util';
import type { KubeClient } from '../../../kube/KubeClient';
import { messageOf } from '../../../util/messageOf';
import type { Requeue } from '../../runtime/runController';
import type { StandInContext } from '../../runtime/StandInContext';
import { getCondition, removeConditions, setCondition } from '../conditions';
import { destinationOf } from '../destinationOf';
import { NotReadyError } from '../NotReadyError';
import { parseDuration } from '../../../util/parseDuration';
import { reconcileAnnotation } from '../runFluxController';
import type { Chart } from '../sources/charts';
import {
  chooseStep,
  isExhausted,
  retriesExceeded,
  retriesOnFailure,
  type Situation,
  type Step,
} from './chooseStep';
import { composeValues } from './composeValues';
import { detectDrift } from './detectDrift';
import { HelmActions } from './HelmActions';
import { configDigest, type HelmStorage } from './HelmStorage';
import { obtainChart } from './obtainChart';
import { recordedTarget, wantedTarget } from './releaseTarget';
import type { HelmRelease, Snapshot } from './types';

/** About as long as Flux takes to install again after it has remediated by uninstalling. */
const reinstallAfterMs = 10_000;

export async function reconcileRelease(
  context: StandInContext,
  release: HelmRelease,
  request?: string,
): Promise<Requeue> {
  const { status } = release;
  const chart = await obtainChart(context.client, release);
  const values = await composeValues(context.client, release);
  const destination = await destinationOf(context, release, 'RESTClientError');
  await uninstallIfMoved(context, destination, release, chart);

  const wanted = {
    chartVersion: chart.version,
    configDigest: configDigest(values),
  };
  const target = wantedTarget(release);
  status.storageNamespace = target.storageNamespace;
  recordAttempt(release, wanted, takeRequest(release, 'resetAt', request));
  let isForced = takeRequest(release, 'forceAt', request);

  const actions = new HelmActions(context, destination, release, target);
  let hasDeployed = false;
  for (;;) {
    const stored = await readState(actions.storage);
    const step = chooseStep(release, { stored, wanted, isForced });
    if (step.action === 'none')
      await detectDrift(context.client, destination, release, actions.storage);
    if (step.action === 'none' || step.action === 'stall')
      return settle(release, step);
    if (step.action === 'unlock') {
      await actions.unlock(stored[0]);
    } else if (step.action === 'rollback' || step.action === 'uninstall') {
      await (step.action === 'rollback'
        ? actions.rollback(step.to)
        : actions.uninstall('Remediated'));
      const failed = status.lastAttemptedReleaseAction ?? 'install';
      // An uninstall after a failed upgrade is always followed by an install, which has retries of its own.
      const reinstalls = failed === 'upgrade' && step.action === 'uninstall';
      if (isExhausted(release, failed) && !reinstalls)
        return settle(release, retriesExceeded(release, failed));
      return Math.max(
        retryLater(release),
        step.action === 'uninstall' ? reinstallAfterMs : 0,
      );
    } else if (hasDeployed) {
      return retryLater(release);
    } else {
      if (step.action === 'adopt') status.history = undefined;
      const worked = await actions.deploy(
        step.action === 'install' ? 'install' : 'upgrade',
        chart,
        values,
      );
      // A failure that left the storage as it was, such as a template error, has nothing to remediate.
      if (
        !worked &&
        (await actions.storage.revisions())[0]?.digest === stored[0]?.digest
      )
        return retryLater(release);
      hasDeployed = true;
      isForced = false;
    }
  }
}

async function readState(storage: HelmStorage): Promise<Snapshot[]> {
  const unknown = (cause: string) =>
    new NotReadyError(
      'StateError',
      `Could not determine release state: ${cause}`,
    );
  const stored = await storage.revisions().catch(error => {
    throw unknown(
      `failed to retrieve last release from storage: query: failed to query with labels: ${messageOf(
        error,
      )}`,
    );
  });
  if (stored[0]?.status === 'uninstalling')
    throw unknown(
      "unable to determine state for release with status 'uninstalling'",
    );
  return stored;
}

/** A force or a reset counts once, and only together with a new `requestedAt` of the same value. */
function takeRequest(
  release: HelmRelease,
  name: 'forceAt' | 'resetAt',
  request?: string,
): boolean {
  const field =
    name === 'forceAt' ? 'lastHandledForceAt' : 'lastHandledResetAt';
  const token = reconcileAnnotation(release, name);
  if (!token || token === release.status[field]) return false;
  release.status[field] = token;
  return token === request;
}

function recordAttempt(
  { status, metadata }: HelmRelease,
  wanted: Situation['wanted'],
  isReset: boolean,
): void {
  const attempt = {
    lastAttemptedGeneration: metadata.generation,
    lastAttemptedRevision: wanted.chartVersion,
    lastAttemptedConfigDigest: wanted.configDigest,
  };
  if (isReset || !isDeepStrictEqual(status, { ...status, ...attempt }))
    clearFailures(status);
  Object.assign(status, attempt);
}

function clearFailures(status: HelmRelease['status']): void {
  delete status.failures;
  delete status.installFailures;
  delete status.upgradeFailures;
}

async function uninstallIfMoved(
  context: StandInContext,
  destination: KubeClient,
  release: HelmRelease,
  chart: Chart,
): Promise<void> {
  const recorded = recordedTarget(release);
  if (!recorded) return;
  if (
    isDeepStrictEqual(recorded, wantedTarget(release)) &&
    release.status.history?.[0].chartName === chart.name
  )
    return;
  await uninstallOrThrow(context, destination, release);
  release.status.history = undefined;
  clearFailures(release.status);
}

export async function uninstallOrThrow(
  context: StandInContext,
  destination: KubeClient,
  release: HelmRelease,
): Promise<void> {
  const target = recordedTarget(release);
  if (
    target &&
    !(await new HelmActions(context, destination, release, target).uninstall(
      'Released',
    ))
  ) {
    throw new NotReadyError(
      'UninstallFailed',
      getCondition(release, 'Released')?.message ?? '',
    );
  }
}

function settle(release: HelmRelease, step: Step): undefined {
  removeConditions(release, 'Reconciling', 'Stalled');
  release.status.observedGeneration = release.metadata.generation;
  if (step.action === 'stall') {
    setCondition(release, 'Stalled', 'True', step.reason, step.message);
    const remediated = getCondition(release, 'Remediated');
    const { reason = step.reason, message = step.message } =
      remediated ?? getCondition(release, 'Released') ?? {};
    setCondition(release, 'Ready', 'False', reason, message);
    return;
  }
  const [{ namespace, name, version, chartName, chartVersion }] =
    release.status.history ?? [];
  const [action, reason] =
    version > 1
      ? ['upgrade', 'UpgradeSucceeded']
      : ['install', 'InstallSucceeded'];
  const message = `Helm ${action} succeeded for release ${namespace}/${name}.v${version} with chart ${chartName}@${chartVersion}`;
  removeConditions(release, 'Remediated');
  for (const type of ['Released', 'Ready'])
    setCondition(release, type, 'True', reason, message);
}

function retryLater(release: HelmRelease): number {
  const { lastAttemptedReleaseAction: action = 'install', failures = 0 } =
    release.status;
  setCondition(
    release,
    'Reconciling',
    'True',
    'ProgressingWithRetry',
    getCondition(release, 'Ready')?.message ?? '',
  );
  return retriesOnFailure(release, action)
    ? parseDuration(release.spec[action]?.strategy?.retryInterval ?? '5m')
    : Math.min(375 * 2 ** failures, 900_000);
}
