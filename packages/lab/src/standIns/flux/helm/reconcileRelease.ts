import { isDeepStrictEqual } from 'node:util';
import type { Requeue } from '../../runtime/runController';
import type { StandInContext } from '../../runtime/StandInContext';
import { getCondition, removeConditions, setCondition } from '../conditions';
import { NotReadyError } from '../NotReadyError';
import { parseDuration } from '../parseDuration';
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
import { HelmActions } from './HelmActions';
import { configDigest } from './HelmStorage';
import { obtainChart } from './obtainChart';
import { recordedTarget, wantedTarget } from './releaseTarget';
import type { HelmRelease } from './types';

/** About as long as Flux takes to install again after it has remediated by uninstalling. */
const reinstallAfterMs = 10_000;

export async function reconcileRelease(
  context: StandInContext,
  release: HelmRelease,
  request?: string,
): Promise<Requeue> {
  const { status, spec } = release;
  const chart = await obtainChart(context.client, release);
  const values = await composeValues(context.client, release);
  if (spec.kubeConfig)
    throw new NotReadyError(
      'RESTClientError',
      'the lab has no remote clusters',
    );
  await uninstallIfMoved(context, release, chart);

  const wanted = {
    chartVersion: chart.version,
    configDigest: configDigest(values),
  };
  const target = wantedTarget(release);
  status.storageNamespace = target.storageNamespace;
  recordAttempt(release, wanted, takeRequest(release, 'resetAt', request));
  let isForced = takeRequest(release, 'forceAt', request);

  const actions = new HelmActions(context, release, target);
  let hasDeployed = false;
  for (;;) {
    const stored = await actions.storage.revisions();
    if (stored[0]?.status === 'uninstalling') {
      throw new NotReadyError(
        'StateError',
        "Could not determine release state: unable to determine state for release with status 'uninstalling'",
      );
    }
    const step = chooseStep(release, { stored, wanted, isForced });
    if (step.action === 'none' || step.action === 'stall')
      return settle(release, step);
    if (step.action === 'unlock') {
      await actions.unlock(stored[0]);
    } else if (step.action === 'rollback' || step.action === 'uninstall') {
      await (step.action === 'rollback'
        ? actions.rollback(step.to)
        : actions.uninstall('Remediated'));
      const failed = status.lastAttemptedReleaseAction ?? 'install';
      if (isExhausted(release, failed))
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
  await uninstallOrThrow(context, release);
  release.status.history = undefined;
  clearFailures(release.status);
}

export async function uninstallOrThrow(
  context: StandInContext,
  release: HelmRelease,
): Promise<void> {
  const target = recordedTarget(release);
  if (
    target &&
    !(await new HelmActions(context, release, target).uninstall('Released'))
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
