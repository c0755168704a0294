import { isMissing } from '../../cluster/graph/isMissing';
import { named } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { claimNamesOf } from '../../cluster/kinds/workloads/workloadKinds';
import { falseCondition } from '../../model/util/conditions';
import { isYounger, MINUTE } from '../../model/util/time';
import { code } from '../../model/util/wording';
import { conditionFacts } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { claimTrouble } from '../scheduling/claimTrouble';
import type { PodCheck } from './PodTrouble';
import { isUnscheduled } from './startup';

export const claimUnusableEntries = {
  'pod.claim-unusable': {
    title: 'A pod has no claim to mount',
    meaning:
      'The pod has waited a minute for a claim that is missing or being deleted.',
    causes: ['The name is wrong.', 'The claim was deleted.'],
    fix: 'Correct the name or create the claim. If it held data, retain and reuse its volume.',
  },
} satisfies Entries;
type Code = keyof typeof claimUnusableEntries;

/** A claim may be applied just after its pod. */
const CLAIM_GRACE = MINUTE;

export const claimUnusable: PodCheck<Code> = (pod, context) => {
  const { graph, now } = context;
  const since = pod.creationTimestamp;
  if (pod.status.phase !== 'Pending' || isYounger(since, CLAIM_GRACE, now))
    return undefined;
  const condition = falseCondition(pod, 'PodScheduled');
  const evidence = conditionFacts(condition);

  const claim = graph
    .targetsOf(pod, 'mounts')
    .filter(PersistentVolumeClaim.is)
    .find(
      one =>
        (one.deletionTimestamp && isUnscheduled(pod)) ||
        claimTrouble(one, context),
    );
  if (claim) {
    return {
      code: 'pod.claim-unusable',
      predicate: `cannot start: its ${named(claim)} ${
        claim.deletionTimestamp ? 'is being deleted' : 'has no volume'
      }.`,
      chain: [claim],
      waitsOn: [claim],
      stops: claim.deletionTimestamp ? 'both' : 'running',
      evidence,
      advice:
        'A deletion cannot be undone. Retain the volume before the claim goes, then create the claim again.',
      since,
    };
  }

  // The scheduler looks for claims before anything else, so any other objection means that it found them.
  const missing = condition?.message
    ? /persistentvolumeclaim "([^"]+)" not found/.exec(condition.message)?.[1]
    : claimNamesOf(pod).find(name =>
        isMissing(graph, PersistentVolumeClaim, pod.namespace, name),
      );
  if (
    !missing ||
    !isUnscheduled(pod) ||
    graph.get(PersistentVolumeClaim, pod.namespace, missing)
  )
    return undefined;
  return {
    code: 'pod.claim-unusable',
    sharedCause: `${pod.namespace ?? ''}/${missing}`,
    title: `Volume claim ${code(missing)} does not exist.`,
    predicate: `is not scheduled: its volume claim ${code(
      missing,
    )} does not exist.`,
    evidence,
    advice:
      'Create the claim, or correct its name in the pod template. If it held data, look for a Released volume first: a new claim starts empty.',
    since,
  };
};
