import { containersOf } from '../../cluster/kinds/workloads/containersOf';
import { isYounger, SECOND } from '../../model/util/time';
import { code } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { awaitedWriter } from './awaitedWriter';
import { notReadySince } from './notReadySince';
import type { PodCheck } from './PodTrouble';

export const imagePullEntries = {
  'pod.image-pull': {
    title: 'An image cannot be pulled',
    meaning:
      'Pulling the image has failed for 30 seconds. All the pods in a namespace that use this image share one finding.',
    causes: ['The name or tag is wrong.', 'The registry refuses access.'],
    fix: 'Correct the image or the pull secret. After fixing a CronJob, delete its old Job, which keeps the old template.',
  },
} satisfies Entries;
type Code = keyof typeof imagePullEntries;

/** A registry may fail once and answer the next time. */
const PULL_GRACE = 30 * SECOND;

const imagePullReasons = [
  'ErrImagePull',
  'ImagePullBackOff',
  'InvalidImageName',
  'ErrImageNeverPull',
  'ImageInspectError',
];

export const imagePull: PodCheck<Code> = (pod, context) => {
  const { graph, now } = context;
  const container = containersOf(pod).find(({ status }) =>
    imagePullReasons.includes(status.state?.waiting?.reason ?? ''),
  );
  const since = notReadySince(pod);
  if (!container || (since && isYounger(since, PULL_GRACE, now)))
    return undefined;

  const image = container.spec?.image ?? container.name;
  const { reason = 'Waiting', message } = container.status.state?.waiting ?? {};
  const registryAnswer = graph
    .eventsOf(pod)
    .find(({ spec }) => spec.message?.startsWith('Failed to pull image'))
    ?.spec.message;
  const isDenied = /unauthorized|denied|forbidden|\b40[13]\b/i.test(
    `${message} ${registryAnswer}`,
  );
  return {
    code: 'pod.image-pull',
    sharedCause: `${pod.namespace ?? ''}/${image}`,
    title: `The image ${code(image)} cannot be pulled.`,
    predicate: `cannot start: the image ${code(image)} cannot be pulled.`,
    evidence: [
      ...fact(reason, message ?? image),
      ...fact('Registry', registryAnswer),
    ],
    advice: isDenied
      ? 'Check the image name and the pull secret: the registry refused access, as some also do for a name that does not exist.'
      : 'Check the spelling of the image and that its tag was pushed.',
    since,
    ...(isDenied &&
      awaitedWriter(pod, pod.spec.imagePullSecrets ?? [], context)),
  };
};
