import { titled } from '../../cluster/kinds/named';
import { Pod } from '../../cluster/kinds/workloads/Pod';
import { excerpt, sentences } from '../../model/util/wording';
import { fact } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { describeExit, exitFacts, failedExitOf } from './containerExit';

/** A failed pod that has an owner is that owner's to replace or to report. */
export const podFailed = defineRule({
  id: 'pod-failed',
  kinds: [Pod],
  entries: {
    'pod.failed': {
      title: 'A pod without an owner has failed',
      meaning: 'Its phase is Failed, and nothing will replace it.',
      causes: ['Its container exited with an error.', 'It was evicted.'],
      fix: 'Fix what it reports and create it again.',
    },
  },
  check(pod) {
    const { phase, reason, message } = pod.status;
    if (phase !== 'Failed' || pod.owners.length > 0 || pod.deletionTimestamp)
      return undefined;
    const exit = failedExitOf(pod);
    return {
      code: 'pod.failed',
      severity: 'warning',
      subject: pod,
      summary: sentences(
        `${titled(pod)} has failed${
          reason ? ` (${reason})` : ''
        }, and nothing will replace it.`,
        exit && `Its ${describeExit(exit)}.`,
        message && `Kubernetes says ${excerpt(message)}.`,
      ),
      evidence: [
        ...(exit ? exitFacts(exit) : []),
        ...fact(reason ?? 'Pod status', message),
      ],
      advice:
        'Fix what it reports, save its log and create it again. A Job would retry by itself.',
      since: exit?.termination.finishedAt,
    };
  },
});
