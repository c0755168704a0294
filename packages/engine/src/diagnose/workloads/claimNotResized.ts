import type { RuleContext } from '../../cluster/graph/RuleContext';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { isLivePod, Pod } from '../../cluster/kinds/workloads/Pod';
import { trueCondition } from '../../model/util/conditions';
import { earliest, hasLasted, isYounger, MINUTE } from '../../model/util/time';
import { code, excerpt } from '../../model/util/wording';
import { conditionFacts, fact } from '../rule/evidence';
import type { Problem } from '../rule/Problem';
import { defineRule } from '../rule/Rule';
import { parseAmount } from '../scheduling/requestsOf';

/** A cloud takes minutes to grow a disk, and the kubelet another to grow its file system. */
const RESIZE_GRACE = 10 * MINUTE;
const FAILURES = ['VolumeResizeFailed', 'FileSystemResizeFailed'];

type Hold = Pick<Problem, 'advice' | 'since' | 'evidence' | 'chain'> & {
  clause: string;
};

function refused(
  claim: PersistentVolumeClaim,
  { graph, now }: RuleContext,
): Hold | undefined {
  const error =
    trueCondition(claim, 'ControllerResizeError') ??
    trueCondition(claim, 'NodeResizeError');
  const events = [claim, ...graph.sourcesOf(claim, 'mounts').filter(Pod.is)]
    .flatMap(object => graph.eventsOf(object).map(({ spec }) => spec))
    .filter(
      ({ reason = '', about, message }) =>
        FAILURES.includes(reason) &&
        (about?.kind !== Pod.kind ||
          message?.includes(claim.spec.volumeName ?? '')),
    );
  const isFinal = /Infeasible|Failed/.test(
    claim.status.allocatedResourceStatuses?.storage ?? '',
  );
  const message = error?.message ?? events.at(0)?.message;
  const since = earliest([
    error?.lastTransitionTime,
    ...events.map(({ firstSeen }) => firstSeen),
  ]);
  const isPastDriver =
    trueCondition(claim, 'FileSystemResizePending') &&
    !error &&
    events.every(({ about }) => about?.kind !== Pod.kind);
  if (
    !isFinal &&
    (!message || isPastDriver || !hasLasted(since, RESIZE_GRACE, now))
  )
    return undefined;
  return {
    clause: `the resize was refused${
      message ? ` with ${excerpt(message, 240)}` : ''
    }`,
    evidence: fact('Resize error', message),
    advice: /rate|wait at least|cooldown/i.test(message ?? '')
      ? 'The storage system limits how often a disk may change. Kubernetes tries again by itself, so free some space until then.'
      : 'Fix what the storage driver reports, or lower the request to a size that it can give and that is above the present one.',
    since,
  };
}

function awaitsRestart(
  claim: PersistentVolumeClaim,
  { graph, now }: RuleContext,
): Hold | undefined {
  const pending = trueCondition(claim, 'FileSystemResizePending');
  const since = pending?.lastTransitionTime;
  // Without a pod there is nothing to do: the next mount finishes it.
  const pod = graph
    .sourcesOf(claim, 'mounts')
    .filter(Pod.is)
    .find(one => isLivePod(one) && one.status.phase === 'Running');
  if (!pending || !pod || !hasLasted(since, RESIZE_GRACE, now))
    return undefined;
  return {
    clause: `the disk has grown, and the resize of its file system waits for a restart of ${named(
      pod,
    )}`,
    chain: [pod],
    evidence: conditionFacts(pending),
    advice:
      'Delete that pod, so that its successor mounts the volume anew. A restart of its container is not enough.',
    since,
  };
}

function ignored(
  claim: PersistentVolumeClaim,
  { graph, now }: RuleContext,
): Hold | undefined {
  const event = graph
    .eventsOf(claim)
    .find(({ spec }) => spec.reason === 'ExternalExpanding')?.spec;
  const since =
    trueCondition(claim, 'Resizing')?.lastTransitionTime ?? event?.firstSeen;
  if (
    trueCondition(claim, 'FileSystemResizePending') ||
    isYounger(since, 3 * RESIZE_GRACE, now)
  )
    return undefined;
  return {
    clause: 'no driver has finished the resize',
    evidence: fact('ExternalExpanding', event?.message),
    advice:
      'Check that the storage driver can expand volumes, and that its resizer runs. Some drivers wait until no pod uses the volume.',
    since,
  };
}

export const claimNotResized = defineRule({
  id: 'claim-not-resized',
  kinds: [PersistentVolumeClaim],
  entries: {
    'claim.not-resized': {
      title: 'A volume does not grow',
      meaning:
        'The claim asks for more space than it has. This is reported when the driver has refused for 10 minutes, when the file system has waited 10 minutes for a running pod to restart, or when nothing has happened for 30 minutes.',
      causes: [
        'The storage system refuses the size, or allows only one change in some hours.',
        'The driver cannot grow a mounted volume, or any.',
      ],
      fix: 'Follow the driver’s message, or restart the pod. Keep the claim: its data would go with it.',
    },
  },
  check(claim, context) {
    const wanted = claim.spec.resources?.requests?.storage;
    const actual = claim.status.capacity?.storage;
    if (
      !wanted ||
      !actual ||
      claim.deletionTimestamp ||
      parseAmount(wanted) <= parseAmount(actual)
    )
      return undefined;
    const hold =
      refused(claim, context) ??
      awaitsRestart(claim, context) ??
      ignored(claim, context);
    if (!hold) return undefined;
    const { clause, advice, ...rest } = hold;
    return {
      ...rest,
      code: 'claim.not-resized',
      severity: 'warning',
      stops: 'nothing',
      subject: claim,
      summary: `${titled(claim)} stays at ${code(actual)} of the ${code(
        wanted,
      )} that it asks for: ${clause}.`,
      advice: `${advice} Keep the claim: its data would go with it.`,
    };
  },
});
