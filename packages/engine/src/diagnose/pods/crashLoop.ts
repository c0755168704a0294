import {
  containersOf,
  namedContainer,
  type PodContainer,
} from '../../cluster/kinds/workloads/containersOf';
import { ageOf, MINUTE, timeOf } from '../../model/util/time';
import { sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { describeTermination, exitFacts, lastExitOf } from './containerExit';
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
    title: 'A container keeps crashing',
    meaning:
      'It has restarted 3 times without a stable run, or backed off for 3 minutes.',
    causes: ['The program fails at its start.', 'It runs out of memory.'],
    fix: 'Read `kubectl logs --previous`, and fix what it reports.',
  },
} satisfies Entries;
type Code = keyof typeof crashLoopEntries;

/** A crash or two while a dependency starts is ordinary. */
const RESTARTS_OF_A_LOOP = 3;
const BACK_OFF_GRACE = 3 * MINUTE;
/** The kubelet forgets earlier crashes after a run this long. */
const STABLE_RUN = 10 * MINUTE;
const RECOVERY = MINUTE;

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
  if (
    !last?.exitCode ||
    timeOf(last.finishedAt) - timeOf(last.startedAt ?? last.finishedAt) >
      STABLE_RUN
  )
    return false;
  return (
    !state?.running ||
    ageOf(state.running.startedAt ?? last.finishedAt, now) <
      (ready ? RECOVERY : STABLE_RUN)
  );
}

export const crashLoop: PodCheck<Code> = (pod, { now }) => {
  const since = notReadySince(pod);
  const backsOffForLong = ({ status }: PodContainer) =>
    status.state?.waiting?.reason === 'CrashLoopBackOff' &&
    ageOf(since, now) > BACK_OFF_GRACE;
  const container = containersOf(pod).find(
    one => isLooping(one, now) || backsOffForLong(one),
  );
  if (!container) return undefined;

  const exit = lastExitOf(container);
  const isInit = container.role === 'init';
  return {
    code: isInit ? 'pod.init-failing' : 'pod.crash-loop',
    predicate: sentences(
      `${isInit ? 'cannot start' : 'does not stay up'}: its ${namedContainer(
        container,
      )} keeps ${isInit ? 'failing' : 'crashing'}.`,
      exit && `It last ${describeTermination(exit.termination)}.`,
    ),
    evidence: [
      ...(exit ? exitFacts(exit) : []),
      ...fact('Restarts', container.status.restartCount),
    ],
    advice:
      exit?.termination.reason === 'OOMKilled'
        ? `Raise the memory limit of ${namedContainer(
            container,
          )}, or make it use less.`
        : `Fix what ${namedContainer(
            container,
          )} reports; \`kubectl logs --previous\` shows the run that crashed.`,
    since,
  };
};
