import { savesLogs } from '../../access/ActionAccess';
import { need } from '../../access/needs';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolume } from '../../cluster/kinds/storage/PersistentVolume';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isFinishedPod, Pod } from '../../cluster/kinds/workloads/Pod';
import {
  CLAIM_PROTECTION,
  claimHolders,
} from '../../diagnose/deletion/claimHolders';
import { toRef } from '../../model/Ref';
import { code, listed } from '../../model/util/wording';
import { keepData } from '../data/keepData';
import {
  reservationSteps,
  UNTIL_RESERVED,
  verifyBinding,
} from '../data/reservationSteps';
import type { Draft } from '../draft/Draft';
import { forOneTarget } from '../draft/findTargets';
import type { DeleteStep } from '../draft/Plan';
import { addToRemoval } from '../removal/addToRemoval';
import { waitUntilGone } from '../draft/waitSteps';
import type { PlannableAction } from './ActionDefinition';
import { isTerminal } from './jobSteps';

function plan(draft: Draft, claim: PersistentVolumeClaim): void {
  const { graph } = draft;
  if (!draft.requireSurvey(claim.namespace)) return;
  const holders = claimHolders(graph, claim);
  if (!claim.deletionTimestamp) {
    draft.block(
      'not-applicable',
      `${titled(claim)} is not being deleted, so there is nothing to release.`,
      claim,
    );
    return;
  }
  if (holders.length === 0) {
    draft.block(
      'not-applicable',
      `No pod holds ${named(claim)}. It waits for the finalizer ${listed(
        claim.finalizers.map(code),
      )}, which is never stripped.`,
      claim,
    );
    return;
  }
  for (const pod of holders) {
    const job = workloadPathTo(graph, pod).find(Job.is);
    if (!isFinishedPod(pod)) {
      draft.block(
        'holder-running',
        `${titled(pod)} holds ${named(
          claim,
        )} and is still running or about to. Stop its workload first.`,
        pod,
      );
    } else if (job && !isTerminal(draft, job)) {
      draft.warn(
        'job-unfinished',
        `${titled(
          job,
        )} has not finished, and its next pod will wait for a claim that is gone.`,
        job,
      );
    }
  }
  const otherFinalizers = claim.finalizers.filter(
    finalizer => ![CLAIM_PROTECTION, 'foregroundDeletion'].includes(finalizer),
  );
  if (otherFinalizers.length > 0)
    draft.warn(
      'other-finalizers',
      `${titled(claim)} also waits for the finalizer ${listed(
        otherFinalizers.map(code),
      )}.`,
      claim,
    );

  addToRemoval(draft, [...holders, claim]);
  for (const cronJob of graph.sourcesOf(claim, 'mounts').filter(CronJob.is)) {
    if (!draft.effects.removal.has(cronJob))
      draft.warn(
        'mounted-again',
        `${titled(
          cronJob,
        )} mounts the claim too. Its next run will wait until a claim of that name exists again.`,
        cronJob,
      );
  }
  const data = keepData(draft);
  draft.steps.push(
    ...holders.map(
      (pod): DeleteStep => ({
        verb: 'delete',
        ref: toRef(pod),
        why: `Save the outcome and the log tail of the finished ${named(
          pod,
        )}, then delete it.`,
        propagation: 'Background',
        saveLogsOf: [toRef(pod)],
      }),
    ),
    ...reservationSteps(
      draft,
      [...data.reservable].sort(
        (a, b) => Number(b.claim === claim) - Number(a.claim === claim),
      ),
      UNTIL_RESERVED,
    ),
    { ...waitUntilGone(claim, draft.effects.goes), reserves: true },
    ...data.afterRemoval,
    ...data.reservable.map(kept => verifyBinding(kept)),
  );
}

export const releaseClaim: PlannableAction = {
  effect: 'delete',
  scope: 'object',
  access: {
    sees: 'everything',
    needs: [
      ...need('delete', [Pod]),
      ...need('patch', [PersistentVolume]),
      ...savesLogs,
    ],
    onCustomKinds: ['patch'],
  },
  wording: { label: 'Release claim', title: 'Release claim' },
  plan: forOneTarget(PersistentVolumeClaim, plan),
};
