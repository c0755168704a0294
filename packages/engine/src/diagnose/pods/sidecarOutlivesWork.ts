import {
  containersOf,
  namedContainer,
  type PodContainer,
} from '../../cluster/kinds/workloads/containersOf';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isYounger, MINUTE } from '../../model/util/time';
import { code, listed, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import type { PodCheck } from './PodTrouble';

export const sidecarOutlivesWorkEntries = {
  'pod.sidecar-outlives-work': {
    title: 'A sidecar keeps a finished pod running',
    meaning:
      'The pod’s main container ended 2 minutes ago, and only sidecars keep it running. If the remaining container was not injected and is not named like a sidecar, this is reported after an hour.',
    causes: ['A proxy or an agent runs as an ordinary container.'],
    fix: 'Make it a native sidecar, tell it to quit, or turn injection off. Deleting the pod runs the work again.',
  },
} satisfies Entries;
type Code = keyof typeof sidecarOutlivesWorkEntries;

const SIDECAR_GRACE = 2 * MINUTE;
/** A container that does not look like a sidecar may be doing the second half of the work. */
const SECOND_WORKER_GRACE = 60 * MINUTE;
const SIDECAR_NAME =
  /proxy|sidecar|envoy|istio|linkerd|vault-agent|daprd|fluent|filebeat|promtail|otel|log-shipper/;

export const sidecarOutlivesWork: PodCheck<Code> = (pod, { graph, now }) => {
  const {
    restartPolicy = pod.owners.some(({ kind }) => kind === Job.kind)
      ? 'Never'
      : 'Always',
  } = pod.spec;
  if (restartPolicy === 'Always') return undefined;
  const declared = graph.sourcesOf(pod, 'owns').find(Job.is)?.spec.template
    ?.spec?.containers;
  const isInjected = ({ name }: PodContainer) =>
    declared?.every(container => container.name !== name) ?? false;
  const isSidecar = (container: PodContainer) =>
    isInjected(container) || SIDECAR_NAME.test(container.name);
  const containers = containersOf(pod).filter(({ role }) => role === 'main');
  const hasEnded = ({ status: { state } }: PodContainer) =>
    state?.terminated &&
    (restartPolicy === 'Never' || !state.terminated.exitCode);
  const left = containers.filter(container => !hasEnded(container));
  const work = containers.find(
    container => hasEnded(container) && !isSidecar(container),
  );
  if (
    !work ||
    left.length === 0 ||
    !left.every(({ status }) => status.state?.running)
  )
    return undefined;

  const areSidecars = left.every(isSidecar);
  if (!areSidecars && work.name !== pod.spec.containers?.[0]?.name)
    return undefined;
  const { exitCode = 0, finishedAt: since } =
    work.status.state?.terminated ?? {};
  if (
    isYounger(
      since ?? pod.creationTimestamp,
      areSidecars ? SIDECAR_GRACE : SECOND_WORKER_GRACE,
      now,
    )
  )
    return undefined;
  return {
    code: 'pod.sidecar-outlives-work',
    predicate: sentences(
      `does not finish: its ${namedContainer(
        work,
      )} exited with code ${exitCode}, but ${listed(
        left.map(({ name }) => code(name)),
      )} keeps running${areSidecars ? ' as a sidecar' : ''}.`,
      left.every(isInjected) &&
        'It was injected, so it is not in the template.',
    ),
    evidence: [
      ...fact('Exit code of the work', exitCode),
      ...fact('Work ended at', since),
    ],
    advice:
      'Make it a native sidecar (an init container with `restartPolicy: Always`), tell it to quit when the work ends, or turn injection off. Note the exit code, then clear the Job. Deleting only the pod runs the work again, and its replacement sticks too.',
    since,
  };
};
