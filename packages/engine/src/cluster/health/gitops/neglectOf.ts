import { conditionOf, isOutdated } from '../../../model/util/conditions';
import {
  HOUR,
  isOlder,
  latest,
  MINUTE,
  parseDuration,
} from '../../../model/util/time';
import { timestamp } from '../../fields/readers';
import type { ClusterGraph } from '../../graph/ClusterGraph';
import type { RuleContext } from '../../graph/RuleContext';
import { Application } from '../../kinds/argo/Application';
import { ARGO_SETTINGS, ConfigMap } from '../../kinds/core/ConfigMap';
import { isFluxSource } from '../../kinds/flux/FluxSource';
import { Kustomization } from '../../kinds/flux/Kustomization';
import { controllerOf } from './controllerOf';
import { recall } from './recall';
import { isSuspended, type Reconciled } from './Reconciled';

/** After a restart, a controller has a long queue. */
export const QUEUE_GRACE = 20 * MINUTE;
const ARGO_PERIOD = 2 * MINUTE;
const ARGO_JITTER = MINUTE;
/** For an Argo CD whose settings were not read. */
export const UNKNOWN_PERIOD_LIMIT = 12 * HOUR;

/** Work that a controller would have done by now if it were looking. */
export interface Neglect {
  what: 'refresh' | 'first-look' | 'new-spec' | 'new-revision' | 'request';
  since?: string;
  /** It rests on a guess at how often the controller looks. */
  isGuess?: boolean;
}

/** The latest time in its status. Only the controller writes there. */
export function lastLookAt(object: Reconciled): string | undefined {
  const times = (object.status.conditions ?? []).map(
    ({ lastTransitionTime }) => lastTransitionTime,
  );
  if (Application.is(object)) {
    const { reconciledAt, health, operationState: sync } = object.status;
    times.push(
      reconciledAt,
      health?.lastTransitionTime,
      sync?.startedAt,
      sync?.finishedAt,
    );
  }
  if (Kustomization.is(object))
    times.push(object.status.history?.[0]?.lastReconciled);
  return latest(times);
}

/** One look can be lost to a restart, and the next may queue. */
function limitFor(period: number): number {
  return 2 * period + QUEUE_GRACE;
}

/** Infinite where Argo CD refreshes only on webhooks. */
function argoPeriod(
  application: Application,
  graph: ClusterGraph,
): number | undefined {
  const { namespace } = controllerOf(application);
  const settings = graph.get(ConfigMap, namespace, ARGO_SETTINGS);
  if (!settings) return undefined;
  const {
    'timeout.reconciliation': period,
    'timeout.reconciliation.jitter': jitter,
  } = settings.spec.argoRefresh ?? {};
  if (period === '0' || parseDuration(period) === 0) return Infinity;
  return (
    (parseDuration(period) ?? ARGO_PERIOD) +
    (parseDuration(jitter) ?? ARGO_JITTER)
  );
}

function argoNeglect(
  application: Application,
  graph: ClusterGraph,
  at: number,
): Neglect | undefined {
  const { status, creationTimestamp } = application;
  if (Object.keys(status).length === 0)
    return isOlder(creationTimestamp, QUEUE_GRACE, at)
      ? { what: 'first-look', since: creationTimestamp }
      : undefined;
  // Argo CD gives up on these before it writes `reconciledAt`.
  const isRejected = ['InvalidSpecError', 'UnknownError'].some(type =>
    conditionOf(application, type),
  );
  if (!status.reconciledAt || isRejected) return undefined;
  const since = lastLookAt(application);
  const period = argoPeriod(application, graph);
  return isOlder(since, period ? limitFor(period) : UNKNOWN_PERIOD_LIMIT, at)
    ? { what: 'refresh', since, isGuess: !period }
    : undefined;
}

/** Its spec is newer than all that its status speaks of. A controller that starts on a spec says so in a condition at once. */
export function hasUnobservedSpec(object: Reconciled): boolean {
  const { conditions = [] } = object.status;
  return (
    !Application.is(object) &&
    !isSuspended(object) &&
    conditions.length > 0 &&
    isOutdated(object) &&
    conditions.every(condition => isOutdated(object, condition))
  );
}

function kustomizationNeglect(
  kustomization: Kustomization,
  graph: ClusterGraph,
  at: number,
): Neglect | undefined {
  const { spec, status } = kustomization;
  const lastLook = lastLookAt(kustomization);
  const interval = parseDuration(spec.interval);
  // Every attempt that gets as far as applying is written to the history, even if it changes nothing.
  if (
    interval &&
    status.history?.[0]?.lastReconciled &&
    isOlder(lastLook, limitFor(interval), at)
  )
    return { what: 'refresh', since: lastLook };
  const { revision, lastUpdateTime } =
    graph.targetsOf(kustomization, 'sourcedFrom').find(isFluxSource)?.status
      .artifact ?? {};
  const { lastAttemptedRevision = revision } = status;
  return revision &&
    revision !== lastAttemptedRevision &&
    isOlder(latest([lastUpdateTime, lastLook]), QUEUE_GRACE, at) &&
    lastUpdateTime
    ? { what: 'new-revision', since: lastUpdateTime }
    : undefined;
}

/** What proves that its controller has stopped looking at this object. `at` is when the object was read. */
export function neglectOf(
  object: Reconciled,
  context: RuleContext,
  at: number,
): Neglect | undefined {
  const graph = context.graph.of(object);
  if (object.deletionTimestamp) return undefined;
  if (Application.is(object)) return argoNeglect(object, graph, at);

  // A spec carries no time. An object that has just been resumed has only old ones.
  if (hasUnobservedSpec(object)) {
    const since = recall(object, context).unobservedSince;
    return isOlder(since, QUEUE_GRACE, at)
      ? { what: 'new-spec', since }
      : undefined;
  }
  // One that waits or fails may be looked at without a trace.
  if (conditionOf(object, 'Ready')?.status !== 'True') return undefined;
  const request = object.annotations['reconcile.fluxcd.io/requestedAt'];
  const requestedAt = timestamp(request);
  if (
    request !== object.status.lastHandledReconcileAt &&
    isOlder(requestedAt, QUEUE_GRACE, at) &&
    latest([requestedAt, lastLookAt(object)]) === requestedAt
  )
    return { what: 'request', since: requestedAt };
  return Kustomization.is(object)
    ? kustomizationNeglect(object, graph, at)
    : undefined;
}
