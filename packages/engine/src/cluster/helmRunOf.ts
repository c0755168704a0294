import type { ClusterObject } from '../model/ClusterObject';
import { isDefined } from '../model/util/collections';
import {
  isYounger,
  latest,
  MINUTE,
  parseDuration,
  SECOND,
} from '../model/util/time';
import type { ClusterGraph } from './graph/ClusterGraph';
import type { RuleContext } from './graph/RuleContext';
import { type HelmStatus, helmStatus } from './kinds/core/helmRecord';
import { Namespace } from './kinds/core/Namespace';
import { Secret } from './kinds/core/Secret';
import { classifyJob } from './kinds/workloads/classifyJob';
import { Job } from './kinds/workloads/Job';
import { Pod } from './kinds/workloads/Pod';
import { hooksOf } from './plainReleaseHooks';
import { contentOf, coreOf, type PlainRelease } from './plainReleasesIn';
import type { StoredRevision } from './storedRevisionsOf';

/** On a release's workloads or its namespace: the `--timeout` that Helm is run with, which no record holds. */
export const HELM_TIMEOUT_ANNOTATION = 'reconciliation-health/helm-timeout';
const DEFAULT_HELM_TIMEOUT = 5 * MINUTE;
/** Helm allows the whole timeout for each hook and each wait, and writes nothing during one. */
const TIMEOUTS_OF_SILENCE = 6;

/** An install, upgrade, rollback or uninstall that Helm has begun and not ended. */
export interface HelmRun {
  revision: StoredRevision;
  status: HelmStatus;
  lastSignOfLife?: string;
  /** The `--timeout` that it is taken to have, in milliseconds. */
  timeout: number;
  /** For how long there must be no sign of life, in milliseconds. */
  silenceNeeded: number;
  /** It has been silent for that long, so Helm is no longer waiting. */
  isInterrupted: boolean;
  /** Kubernetes runs a hook to its end, whether Helm waits for it or not. */
  runningHooks: ClusterObject[];
}

export function statusOf(revision: StoredRevision): HelmStatus | undefined {
  return contentOf(revision)?.status ?? helmStatus(revision.status);
}

function fromUnixSeconds(text: string | undefined): string | undefined {
  return /^\d{1,11}$/.test(text ?? '')
    ? new Date(Number(text) * SECOND).toISOString()
    : undefined;
}

/** The labels alone would not do: Helm copies them from one revision to the next, so a new record can look years old. */
export function lastWriteOf(revision: StoredRevision): string | undefined {
  const { secret } = revision;
  return latest([
    secret.creationTimestamp,
    Secret.is(secret) ? secret.spec.writtenAt : undefined,
    contentOf(revision)?.begunAt,
    fromUnixSeconds(secret.labels.createdAt),
    fromUnixSeconds(secret.labels.modifiedAt),
  ]);
}

/** The longest that the workloads state, or else the namespace's. */
function timeoutOf(graph: ClusterGraph, release: PlainRelease): number {
  const statedBy = (object: ClusterObject | undefined) =>
    parseDuration(object?.annotations[HELM_TIMEOUT_ANNOTATION]) || undefined;
  const usual =
    statedBy(graph.of(release).get(Namespace, undefined, release.namespace)) ??
    DEFAULT_HELM_TIMEOUT;
  const stated = coreOf(release).map(statedBy).filter(isDefined);
  return stated.length > 0 ? Math.max(...stated) : usual;
}

function isRunning(hook: ClusterObject, now: number): boolean {
  return Job.is(hook)
    ? !classifyJob(hook, [], now).terminal
    : Pod.is(hook) &&
        !['Succeeded', 'Failed'].includes(hook.status.phase ?? '');
}

function lastChangeOf({ creationTimestamp, status }: ClusterObject) {
  return latest([
    creationTimestamp,
    ...(status.conditions ?? []).map(one => one.lastTransitionTime),
  ]);
}

/** The run that the latest record says is under way. Nothing but its silence tells a dead run from a live one. */
export function helmRunOf(
  release: PlainRelease,
  { graph, now }: Pick<RuleContext, 'graph' | 'now'>,
): HelmRun | undefined {
  const [revision] = release.revisions;
  const status = revision && statusOf(revision);
  if (!status || !(status.startsWith('pending-') || status === 'uninstalling'))
    return undefined;
  const hooks = hooksOf(graph, release);
  const runningHooks = hooks.filter(hook => isRunning(hook, now));
  const lastSignOfLife = latest([
    lastWriteOf(revision),
    ...hooks.map(hook =>
      runningHooks.includes(hook) ? hook.creationTimestamp : lastChangeOf(hook),
    ),
  ]);
  const timeout = timeoutOf(graph, release);
  const silenceNeeded = TIMEOUTS_OF_SILENCE * timeout;
  return {
    revision,
    status,
    lastSignOfLife,
    timeout,
    silenceNeeded,
    isInterrupted: !isYounger(lastSignOfLife, silenceNeeded, now),
    runningHooks,
  };
}
