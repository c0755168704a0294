import { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { podsOf, workloadPathTo } from '../../cluster/graph/workloadLinks';
import {
  containersOf,
  lengthOfRun,
  namedContainer,
  type PodContainer,
  STABLE_RUN,
} from '../../cluster/kinds/workloads/containersOf';
import { outlastsCrashAt } from '../../cluster/kinds/workloads/outlastsCrashAt';
import {
  isLivePod,
  type Pod,
  runsToCompletion,
} from '../../cluster/kinds/workloads/Pod';
import type { ClusterObject } from '../../model/ClusterObject';
import { oncePerPair } from '../../model/util/oncePer';
import {
  formatDuration,
  hasCome,
  isOlder,
  isYounger,
  MINUTE,
  SECOND,
  timeOf,
} from '../../model/util/time';
import { counted, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import {
  type ContainerExit,
  describeTermination,
  exitFacts,
  lastExitOf,
} from './containerExit';
import { keepsDying, RESTARTS_OF_A_LOOP } from './keepsDying';
import { killerOf } from './killerOf';
import { notReadySince } from './notReadySince';
import type { PodCheck } from './PodTrouble';

export const crashLoopEntries = {
  'pod.init-failing': {
    title: 'An init container keeps failing',
    meaning:
      'It has restarted 3 times or backed off for 3 minutes, or at least 2 pods of a Job have each failed in it.',
    causes: ['A secret or a service that it needs is missing.'],
    fix: 'Fix what the init container reports.',
  },
  'pod.crash-loop': {
    title: 'A container keeps dying',
    meaning:
      'The container has restarted 3 times without a stable run, or has backed off for 3 minutes. A container that becomes ready between restarts is reported after 3 restarts, if it is killed at least every 6 hours or crashes at least every 2 hours. In an old pod, a last run of under 2 hours is reported after 5 restarts if it was killed, or 20 if it crashed. The finding says that it is recovering once every pod is ready and has run longer than the run that crashed. It ends once the container has run twice as long as usual, plus 10 minutes.',
    causes: [
      'The program fails.',
      'It runs out of memory.',
      'Its liveness probe fires before it has started, or while it is busy.',
    ],
    fix: 'Raise the limit or relax the probe that the finding names. Otherwise read the log of the previous run, with Logs or `kubectl logs --previous`, and fix what it reports.',
  },
} satisfies Entries;
type Code = keyof typeof crashLoopEntries;

const BACK_OFF_GRACE = 3 * MINUTE;

const RECOVERY = MINUTE;
const RISING_BACK_OFFS = [10, 20, 40, 80, 160].map(wait => wait * SECOND);
const LONGEST_BACK_OFF = 5 * MINUTE;
const RESTART_SLACK = 15 * SECOND;

/** Holds through the moments in which a looping container runs, so that the finding does not come and go. */
function isLooping({ role, status }: PodContainer, now: number): boolean {
  const { state, lastState, ready, restartCount = 0 } = status;
  if (
    restartCount < RESTARTS_OF_A_LOOP ||
    (role === 'init' && state?.terminated?.exitCode === 0)
  )
    return false;
  if (state?.waiting?.reason === 'CrashLoopBackOff') return true;
  const last = state?.terminated ?? lastState?.terminated;
  if (!last?.exitCode || lengthOfRun(last) > STABLE_RUN) return false;
  return (
    !state?.running ||
    isYounger(
      state.running.startedAt ?? last.finishedAt,
      ready ? RECOVERY : STABLE_RUN,
      now,
    )
  );
}

/** The kubelet's waits before so many restarts. They double, up to a limit. */
function backOffBefore(restarts: number): number {
  const rising = RISING_BACK_OFFS.slice(0, restarts);
  return (
    rising.reduce((sum, wait) => sum + wait, 0) +
    (restarts - rising.length) * LONGEST_BACK_OFF
  );
}

/** A pod's status forgets all but the last crash. Where its restarts fill its whole life, it has never been well. */
function loopingSinceStart(pod: Pod, exit?: ContainerExit): string | undefined {
  const { startTime } = pod.status;
  if (!startTime || !exit?.termination.finishedAt) return undefined;
  const { restartCount = 0 } = exit.container.status;
  const run = lengthOfRun(exit.termination);
  const life = timeOf(exit.termination.finishedAt) - timeOf(startTime);
  const filled =
    (restartCount + 1) * (run + RESTART_SLACK) + backOffBefore(restartCount);
  return run <= STABLE_RUN && life <= filled ? startTime : undefined;
}

/** A workload is recovering once all its pods are up, and each has outlasted the run that crashed. */
const recoveryStartOf = oncePerPair(
  (graph: ClusterGraph, workload: ClusterObject) =>
    podsOf(graph, workload)
      .filter(isLivePod)
      .reduce((last, pod) => Math.max(last, outlastsCrashAt(pod)), 0),
);

function recovering(container: PodContainer, exit: ContainerExit | undefined) {
  const { restartCount = 0, state } = container.status;
  return {
    recovering: true,
    predicate: `is recovering: its ${namedContainer(
      container,
    )} is ready again after ${counted(restartCount, 'restart')}.`,
    evidence: fact(
      'Last crash',
      exit && `It ${describeTermination(exit.termination)}.`,
    ),
    advice:
      'There is nothing to do now. This clears once it has stayed up for a minute.',
    changesAt: timeOf(state?.running?.startedAt) + RECOVERY,
  };
}

export const crashLoop: PodCheck<Code> = (pod, { graph, now }) => {
  const backsOffForLong = ({ status }: PodContainer) =>
    status.state?.waiting?.reason === 'CrashLoopBackOff' &&
    isOlder(notReadySince(pod), BACK_OFF_GRACE, now);
  for (const container of containersOf(pod)) {
    const exit = lastExitOf(container);
    const killer = exit && killerOf(graph, pod, exit);
    const isDown = isLooping(container, now) || backsOffForLong(container);
    const isChronic = exit && keepsDying(pod, exit, Boolean(killer), now);
    if (!isDown && !isChronic) continue;
    const recoversAt = isChronic
      ? Infinity
      : recoveryStartOf(graph, workloadPathTo(graph, pod)[0]);

    const isInit = container.role === 'init';
    const fails = runsToCompletion(pod)
      ? 'does not finish'
      : 'does not stay up';
    const crashes = `keeps ${isInit ? 'failing' : 'crashing'}`;
    return {
      code: isInit ? 'pod.init-failing' : 'pod.crash-loop',
      predicate: sentences(
        `${isInit ? 'cannot start' : fails}: its ${namedContainer(container)} ${
          killer?.clause ?? crashes
        }.`,
        exit && !killer && `It last ${describeTermination(exit.termination)}.`,
      ),
      evidence: [
        ...(killer?.evidence ?? []),
        ...(exit ? exitFacts(exit) : []),
        ...fact('Restarts', container.status.restartCount),
        ...fact(
          'Length of the last run',
          exit?.termination.startedAt && !isDown
            ? formatDuration(lengthOfRun(exit.termination))
            : undefined,
        ),
      ],
      advice:
        killer?.advice ??
        `Fix what ${namedContainer(
          container,
        )} reports in the log of its previous run.`,
      since:
        loopingSinceStart(pod, exit) ??
        (isDown ? notReadySince(pod) : exit?.termination.startedAt),
      ...(recoversAt < Infinity && { changesAt: recoversAt }),
      ...(hasCome(recoversAt, now) && recovering(container, exit)),
    };
  }
  return undefined;
};
