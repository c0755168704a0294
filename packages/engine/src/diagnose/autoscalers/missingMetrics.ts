import { podsOf } from '../../cluster/graph/workloadLinks';
import { judgeResource } from '../../cluster/health/judgeResource';
import { APIService } from '../../cluster/kinds/core/APIService';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { named, titled } from '../../cluster/kinds/named';
import { podSpecOf } from '../../cluster/kinds/workloads/workloadKinds';
import { remedyFor } from '../../cluster/operators/describedKinds';
import type { ClusterObject, Condition } from '../../model/ClusterObject';
import { falseCondition } from '../../model/util/conditions';
import { isOlder, MINUTE } from '../../model/util/time';
import { code, excerpt, listed, sentences } from '../../model/util/wording';
import { conditionFacts } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { Problem } from '../rule/Problem';
import { standingWarningOf } from '../rule/standingWarningOf';
import type { Assessment, AutoscalerCase } from './AutoscalerCase';
import { describeForeignPod, foreignPodsOf } from './foreignPodsOf';
import { unreadyPartsOf } from './unreadyPartsOf';

export const missingMetricsEntries = {
  'autoscaler.no-metrics': {
    title: 'The autoscaler has no metrics',
    meaning:
      'The autoscaler has been unable to read a metric for more than 5 minutes. A missing resource request is reported at once, since waiting does not help. If a dead APIService or failing pods are the cause, you get their finding instead.',
    causes: [
      'A container, often an injected sidecar, has no request for the resource.',
      'The metrics server or adapter is down or not installed.',
      'The pods are not ready.',
      'The target’s selector also matches pods of another workload.',
      'No custom or external metric has that name.',
    ],
    fix: 'Set the request on every container, restore the metrics API, or correct the metric’s name, as the finding says.',
  },
} satisfies Entries;
type Code = keyof typeof missingMetricsEntries;

/** New pods have no metrics at first, and a metrics server restarts. */
const GAP_GRACE = 5 * MINUTE;

type Cause = Pick<Problem<Code>, 'advice' | 'waitsOn' | 'chain'> & {
  why?: string;
};

const apiGroups = new Map([
  ['FailedGetExternalMetric', 'external.metrics.k8s.io'],
  ['FailedGetPodsMetric', 'custom.metrics.k8s.io'],
  ['FailedGetObjectMetric', 'custom.metrics.k8s.io'],
]);

function missingRequest(
  known: AutoscalerCase,
  { message = '' }: Condition,
): Cause | undefined {
  const { graph, target } = known;
  const [, resource, reported] =
    /missing request for ([\w./-]+)(?: in container ([\w-]+))?/.exec(message) ??
    [];
  if (!resource) return undefined;
  // A pod also has the sidecars that were injected into it.
  const workload = target && (podsOf(graph, target).at(0) ?? target);
  const lackingIn = (one: ClusterObject | undefined) =>
    ((one && podSpecOf(one))?.containers ?? [])
      .filter(
        ({ resources }) =>
          !resources?.requests?.[resource] && !resources?.limits?.[resource],
      )
      .flatMap(({ name }) => name ?? []);
  const lacking = lackingIn(workload);
  const stranger =
    lacking.length === 0 &&
    foreignPodsOf(known).find(pod => lackingIn(pod).length > 0);
  if (stranger) {
    const foreign = describeForeignPod(known, stranger);
    return {
      ...foreign,
      why: `${foreign.why} It has no ${code(resource)} request.`,
    };
  }
  const names = reported && !lacking.includes(reported) ? [reported] : lacking;
  const containers =
    names.length > 0 ? `container ${listed(names.map(code))}` : 'a container';
  return {
    why: `Utilization is a share of the request, and there is no ${code(
      resource,
    )} request on ${containers}.`,
    advice: `Set ${code(
      `resources.requests.${resource}`,
    )} on every container, injected sidecars too, or scale on a \`ContainerResource\` metric.`,
  };
}

function deadApi(
  { graph }: AutoscalerCase,
  { reason = '', message = '' }: Condition,
): Cause | undefined {
  const group = apiGroups.get(reason) ?? 'metrics.k8s.io';
  const dead = ['v1', 'v1beta1', 'v1beta2']
    .flatMap(
      version => graph.get(APIService, undefined, `${version}.${group}`) ?? [],
    )
    .filter(api => falseCondition(api, 'Available'));
  const isUnserved =
    /unable to handle the request|could not find the requested resource|no known available metric versions/.test(
      message,
    );
  if (dead.length === 0 && !isUnserved) return undefined;
  return {
    why: `The API ${code(group)} does not answer.`,
    advice: `Install or restore ${
      group === 'metrics.k8s.io' ? 'metrics-server' : 'the metrics adapter'
    }, and check that its APIService is available.`,
    waitsOn: dead,
  };
}

/** KEDA serves the metric, and says on its own object why it cannot. */
function failingOwner(
  known: AutoscalerCase,
  { reason, lastTransitionTime }: Condition,
): Cause | undefined {
  const { graph, autoscaler } = known;
  const owner = graph.sourcesOf(autoscaler, 'owns').find(isCustomKind);
  if (!owner || reason !== 'FailedGetExternalMetric') return undefined;
  const warning = standingWarningOf(graph, owner, lastTransitionTime)?.message;
  const isAtFault = judgeResource(owner, known).described?.fault === 'own';
  if (!warning && !isAtFault) return undefined;
  return {
    why: warning && `${titled(owner)} reports ${excerpt(warning, 240)}.`,
    advice:
      remedyFor(owner, warning ?? '') ??
      `Correct the trigger of ${named(owner)}.`,
    chain: [owner],
    waitsOn: isAtFault ? [owner] : [],
  };
}

function unreadyPods(
  known: AutoscalerCase,
  { reason }: Condition,
): Cause | undefined {
  const parts = unreadyPartsOf(known);
  if (
    parts.length === 0 ||
    reason === 'FailedGetExternalMetric' ||
    reason === 'FailedGetObjectMetric'
  )
    return undefined;
  return parts.length > 1
    ? {
        why: 'Pods that are not ready report none.',
        advice:
          'Find out why the pods are not ready. Their metrics return with them.',
        waitsOn: parts,
      }
    : {
        advice:
          'Check that the workload has ready pods, and that the metrics server can reach their nodes.',
        waitsOn: parts,
      };
}

/** The condition keeps its time when only its reason changes, as it does on waking from zero replicas. */
function hasOnlyNewPods({ graph, target, now }: AutoscalerCase): boolean {
  const pods = target ? podsOf(graph, target) : [];
  return (
    pods.length > 0 &&
    pods.every(
      ({ creationTimestamp }) =>
        creationTimestamp && !isOlder(creationTimestamp, GAP_GRACE, now),
    )
  );
}

export function missingMetrics(
  known: AutoscalerCase,
): Assessment<Code> | undefined {
  const { autoscaler, targetName, state, now } = known;
  const condition = falseCondition(autoscaler, 'ScalingActive');
  if (!condition) return undefined;
  const since = condition.lastTransitionTime ?? autoscaler.creationTimestamp;
  const request = missingRequest(known, condition);
  const api = deadApi(known, condition);
  const isBrief =
    (since && !isOlder(since, GAP_GRACE, now)) ||
    (!api && hasOnlyNewPods(known));
  if (isBrief && !request)
    return {
      verdict: 'waiting',
      detail: 'It is waiting for metrics, as is usual after pods start.',
    };

  const { why, ...cause } = request ??
    api ??
    failingOwner(known, condition) ??
    unreadyPods(known, condition) ?? {
      advice:
        'Check that the metric exists under that name and selector, and that its source reports it for this workload.',
    };
  const unread = state.metrics
    .filter(({ current }) => current === undefined)
    .map(({ name }) => code(name));
  const metrics = unread.length > 0 ? listed(unread) : 'its metrics';
  return {
    verdict: 'no-metrics',
    detail: sentences(`It cannot read ${metrics}.`, why),
    problem: {
      ...cause,
      code: 'autoscaler.no-metrics',
      severity: 'warning',
      summary: sentences(
        `${titled(
          autoscaler,
        )} cannot read ${metrics}, so ${targetName} does not follow its load.`,
        why ??
          (condition.message &&
            `The controller says ${excerpt(condition.message, 240)}.`),
      ),
      evidence: conditionFacts(condition),
      since,
    },
  };
}
