import {
  containersOf,
  namedContainer,
} from '../../cluster/kinds/workloads/containersOf';
import { isYounger, MINUTE } from '../../model/util/time';
import { code, excerpt, listed, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { awaitedWriter } from './awaitedWriter';
import type { PodCheck } from './PodTrouble';
import {
  eventsWith,
  isBeingSetUp,
  isUnscheduled,
  scheduledAt,
} from './startup';

export const notStartingEntries = {
  'pod.mount-failed': {
    title: 'A volume does not mount',
    meaning:
      'Attaching or mounting still fails 5 minutes after the pod got its node.',
    causes: [
      'The storage driver does not run on the node.',
      'The disk or its server cannot be reached.',
    ],
    fix: 'Fix what the kubelet reports, and keep the claim.',
  },
  'pod.not-starting': {
    title: 'A pod has a node but does not start',
    meaning:
      'A container could not be created for a minute, or the pod’s sandbox for 5 minutes. It is also reported when nothing has started for 15 minutes, or an init container has run for 30.',
    causes: [
      'The command or the security context is wrong.',
      'The network plugin fails.',
      'An init container waits for something.',
    ],
    fix: 'Fix what the kubelet or the init container reports.',
  },
} satisfies Entries;
type Code = keyof typeof notStartingEntries;

const CREATE_GRACE = MINUTE;
const MOUNT_GRACE = 5 * MINUTE;
/** A large image takes minutes to pull. */
const SETUP_GRACE = 15 * MINUTE;
/** An init container may migrate a database or fetch a model. */
const INIT_GRACE = 30 * MINUTE;

/** A cloud's own sentence, inside the layers that passed it on. */
const CLOUD_MESSAGE = /\b[Mm]essage\\?"?[=:] ?\\?"([^"\\]{20,})/;

export const mountFailed: PodCheck<Code> = (pod, { graph, now }) => {
  const since = scheduledAt(pod);
  if (!isBeingSetUp(pod) || isYounger(since, MOUNT_GRACE, now))
    return undefined;
  const events = eventsWith(
    graph,
    pod,
    'FailedMount',
    'FailedAttachVolume',
    'FailedMapVolume',
    'FailedCreatePodSandBox',
    'NetworkNotReady',
    'Pulling',
  );
  if (events.length === 0 || events[0].reason === 'Pulling') return undefined;
  // The kubelet's own timeout only repeats that an earlier step failed.
  const { reason = '', message = '' } =
    events.find(
      event =>
        event.reason !== 'Pulling' &&
        !event.message?.startsWith('Unable to attach or mount'),
    ) ?? events[0];
  const evidence = [
    ...fact(reason, message),
    ...fact('Node', pod.spec.nodeName),
  ];
  return /Mount|Volume/.test(reason)
    ? {
        code: 'pod.mount-failed',
        predicate: `cannot start: a volume does not ${
          reason === 'FailedAttachVolume' ? 'attach' : 'mount'
        }, with ${excerpt(CLOUD_MESSAGE.exec(message)?.[1] ?? message, 240)}.`,
        chain: graph
          .targetsOf(pod, 'mounts')
          .filter(claim =>
            graph
              .targetsOf(claim, 'binds')
              .some(({ name }) => message.includes(`"${name}"`)),
          ),
        evidence,
        advice: `${
          reason === 'FailedAttachVolume'
            ? 'Fix what the message names, on the disk or on the machine of that node.'
            : 'Fix what the message names, and check that the storage driver runs on that node.'
        } Keep the claim: its data would go with it.`,
        since,
      }
    : {
        code: 'pod.not-starting',
        predicate: `cannot start: its node cannot set the pod up, with ${excerpt(
          message,
          240,
        )}.`,
        evidence,
        advice:
          'Check the network plugin and the container runtime on that node, and whether it has addresses left.',
        since,
      };
};

export const createError: PodCheck<Code> = (pod, { now }) => {
  const container = containersOf(pod).find(({ status }) =>
    /^(?:Create|Run|PreCreate|PreStart|PostStart)\w*Error$/.test(
      status.state?.waiting?.reason ?? '',
    ),
  );
  const since = scheduledAt(pod);
  if (!container || (since && isYounger(since, CREATE_GRACE, now)))
    return undefined;
  const { reason = '', message = reason } =
    container.status.state?.waiting ?? {};
  return {
    code: 'pod.not-starting',
    predicate: `cannot start: its ${namedContainer(
      container,
    )} cannot be created, with ${excerpt(message, 240)}.`,
    evidence: fact(reason, message),
    advice: /runAsNonRoot/.test(message)
      ? 'Set `runAsUser` in the `securityContext` to the number of a user other than root, or build the image with such a `USER`.'
      : 'Correct what the message names in the pod template or the image, such as the command or the security context.',
    since,
  };
};

export const slowStart: PodCheck<Code> = (pod, context) => {
  const { graph, now } = context;
  if (pod.status.phase !== 'Pending' || isUnscheduled(pod)) return undefined;
  const containers = containersOf(pod);
  const init = containers.find(
    ({ role, status }) => role === 'init' && status.state?.running,
  );
  const initEnded = containers.findLast(
    ({ status }) => status.state?.terminated,
  )?.status.state?.terminated?.finishedAt;
  const since =
    init?.status.state?.running?.startedAt ?? initEnded ?? scheduledAt(pod);
  if (isYounger(since, init ? INIT_GRACE : SETUP_GRACE, now)) return undefined;
  if (init) {
    return {
      code: 'pod.not-starting',
      predicate: `does not start: its ${namedContainer(init)} does not finish.`,
      advice: 'Read the log of that container to see what it waits for.',
      since,
    };
  }
  const event = graph.eventsOf(pod).at(0)?.spec;
  const secrets = (pod.spec.volumes ?? []).flatMap(({ secret }) =>
    secret?.secretName && !secret.optional ? [secret.secretName] : [],
  );
  return {
    code: 'pod.not-starting',
    predicate:
      'does not start: its pod has a node, but its containers have not been created.',
    evidence: [
      ...fact('Node', pod.spec.nodeName),
      ...fact(
        'Waiting',
        containers.find(({ status }) => status.state?.waiting)?.status.state
          ?.waiting?.reason,
      ),
      ...fact(event?.reason ?? 'Event', event?.message),
    ],
    advice: sentences(
      secrets.length > 0 &&
        `Check that the Secret ${listed(secrets.map(code))} exists.`,
      'The kubelet on that node logs whether it waits for a volume, the network or an image.',
    ),
    since,
    ...awaitedWriter(pod, secrets, context),
  };
};
