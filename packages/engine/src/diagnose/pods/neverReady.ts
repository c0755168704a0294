import {
  type Container,
  patienceOf,
} from '../../cluster/kinds/workloads/container';
import {
  containersOf,
  namedContainer,
} from '../../cluster/kinds/workloads/containersOf';
import { runsToCompletion } from '../../cluster/kinds/workloads/Pod';
import { falseCondition } from '../../model/util/conditions';
import { isYounger, MINUTE, SECOND } from '../../model/util/time';
import { excerpt, sentences } from '../../model/util/wording';
import { conditionFacts, fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { exitFacts, lastExitOf } from './containerExit';
import { notReadySince } from './notReadySince';
import type { PodCheck } from './PodTrouble';
import { eventsWith } from './startup';

export const neverReadyEntries = {
  'pod.not-ready': {
    title: 'A pod does not become ready',
    meaning:
      'It has run for 10 minutes without being ready, or as long as its probes allow if that is more. Pods of Jobs are left out.',
    causes: [
      'The readiness probe is wrong.',
      'A dependency is down.',
      'A readiness gate is not met.',
    ],
    fix: 'Check the probe, and read the log of the container.',
  },
} satisfies Entries;
type Code = keyof typeof neverReadyEntries;

const READY_GRACE = 10 * MINUTE;

/** How long the container itself says that it may take. */
function warmUpOf({ startupProbe, readinessProbe }: Container = {}): number {
  return (
    patienceOf(startupProbe) +
    (readinessProbe?.initialDelaySeconds ?? 0) * SECOND
  );
}

export const neverReady: PodCheck<Code> = (pod, { graph, now }) => {
  const condition = falseCondition(pod, 'Ready');
  if (!condition || pod.status.phase === 'Pending' || runsToCompletion(pod))
    return undefined;
  const container = containersOf(pod).find(
    ({ role, status }) => role !== 'init' && !status.ready,
  );
  const grace = Math.max(READY_GRACE, warmUpOf(container?.spec));
  const since = notReadySince(pod);
  // A first run may have begun long after the pod did, behind a slow pull or init container.
  const firstStart = container?.status.restartCount
    ? undefined
    : container?.status.state?.running?.startedAt;
  if (
    isYounger(since, grace, now) ||
    isYounger(firstStart ?? since, grace, now)
  )
    return undefined;

  const probe = eventsWith(graph, pod, 'Unhealthy').at(0)?.message;
  const exit = container && lastExitOf(container);
  return {
    code: 'pod.not-ready',
    predicate: sentences(
      `has a pod that runs but is not ready${
        container ? `, because of its ${namedContainer(container)}` : ''
      }.`,
      probe && `The kubelet says ${excerpt(probe)}.`,
    ),
    evidence: [
      ...fact('Unhealthy', probe),
      ...conditionFacts(condition),
      ...(exit ? exitFacts(exit) : []),
    ],
    advice: container
      ? 'Check that the readiness probe has the right port and path, and read the log of the container for what it waits on.'
      : 'Its containers last reported ready. Check its readiness gates, such as a load balancer, and its node.',
    since,
  };
};
