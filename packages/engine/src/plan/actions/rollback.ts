import {
  basicNeeds,
  PAUSE_FOR_ROLLBACK,
  replacesPods,
  rollingKinds,
  rootKinds,
} from '../../access/ActionAccess';
import { mayNeed, need } from '../../access/needs';
import { type Revision, revisionsOf } from '../../cluster/changes/revisionsOf';
import {
  type EarlierRevision,
  lastGoodRevisionOf,
} from '../../cluster/changes/standings';
import { templateDifferences } from '../../cluster/changes/templateDifferences';
import { ConfigMap } from '../../cluster/kinds/core/ConfigMap';
import { Secret } from '../../cluster/kinds/core/Secret';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { ControllerRevision } from '../../cluster/kinds/workloads/ControllerRevision';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { isReadyPod } from '../../cluster/kinds/workloads/Pod';
import { claimNamesIn } from '../../cluster/kinds/workloads/podSpec';
import { ReplicaSet } from '../../cluster/kinds/workloads/ReplicaSet';
import type { Rolling } from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import { type GroupKind, type Ref, toRef } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import { isOutdated } from '../../model/util/conditions';
import { listed } from '../../model/util/wording';
import { dataWhileWaking } from '../data/dataWhileWaking';
import { identityOf } from '../draft/Confirmed';
import { Draft } from '../draft/Draft';
import { forOneTarget, kindOfTarget } from '../draft/findTargets';
import { setAnnotations, testIdentity } from '../draft/jsonPatch';
import { guardAgainstUndoing } from '../rollout/guardAgainstUndoing';
import { noteReplacement } from '../rollout/noteReplacement';
import { requireRollable } from '../rollout/requireRollable';
import { unstickSteps, waitUntilRolledOut } from '../rollout/rolloutSteps';
import { warnOfDowntime } from '../rollout/warnOfDowntime';
import type { PlannableAction } from './ActionDefinition';

/** Its new value shows that the patch has arrived, since the template is no part of the plan. */
const ROLLED_BACK_AT = 'reconciliation-health/rolled-back-at';

/** A recheck keeps to the revision that was confirmed, and to the one that it was to replace. */
function confirmedRevision(
  draft: Draft,
  workload: Rolling,
  { from, to }: { from: Ref; to: Ref },
): EarlierRevision | undefined {
  const revisions = revisionsOf(draft.graph, workload);
  const wanted = revisions.find(({ holder }) => holder.uid === to.uid);
  if (isOutdated(workload))
    draft.block(
      'incomplete-read',
      `The controller of ${named(workload)} has yet to see its last change.`,
      workload,
    );
  else if (!wanted || revisions[0].holder.uid !== from.uid)
    draft.block(
      'changed',
      `${titled(workload)} has had another rollout since the plan was made.`,
      workload,
    );
  return wanted && { ...wanted, wasGood: true };
}

function chooseRevision(
  draft: Draft,
  workload: Rolling,
): EarlierRevision | undefined {
  if (
    !draft.requireRead(
      Deployment.is(workload) ? ReplicaSet : ControllerRevision,
      workload.namespace,
    )
  )
    return undefined;
  const confirmed = draft.confirmed?.steps
    .flatMap(step => (step.verb === 'patch' && step.revisions) || [])
    .at(0);
  if (confirmed) return confirmedRevision(draft, workload, confirmed);
  const chosen = lastGoodRevisionOf(workload, draft.context);
  if (!chosen)
    draft.block(
      'no-good-revision',
      revisionsOf(draft.graph, workload).length > 1
        ? `Each earlier revision of ${named(
            workload,
          )} has failed too, or has the same template.`
        : `${titled(workload)} has no earlier revision.`,
      workload,
    );
  else if (!chosen.wasGood)
    draft.warn(
      'not-known-healthy',
      `No revision of ${named(
        workload,
      )} is known to have been healthy. Revision ${
        chosen.number
      } is the last one that was not seen to fail.`,
      workload,
    );
  return chosen;
}

/** A generator's ConfigMap or Secret is pruned with the rollout that replaces it. */
function requireWhatItNames(
  draft: Draft,
  workload: Rolling,
  { template, number }: Revision,
): void {
  const { namespace } = workload;
  const {
    volumes = [],
    initContainers = [],
    containers = [],
  } = template.spec ?? {};
  const all = [...initContainers, ...containers];
  const variables = all.flatMap(({ env }) => env?.references ?? []);
  const sources = all.flatMap(({ envFrom = [] }) => envFrom);
  const refsTo = (
    { group, kind }: GroupKind,
    names: ({ name?: string; optional?: boolean } | undefined)[],
  ) =>
    names.flatMap(one =>
      one?.name && !one.optional
        ? [{ group, kind, namespace, name: one.name }]
        : [],
    );
  const needed = [
    ...refsTo(ConfigMap, [
      ...volumes.map(one => one.configMap),
      ...variables.map(one => one.configMapKeyRef),
      ...sources.map(one => one.configMapRef),
    ]),
    ...refsTo(Secret, [
      ...volumes.map(({ secret }) => ({ ...secret, name: secret?.secretName })),
      ...variables.map(one => one.secretKeyRef),
      ...sources.map(one => one.secretRef),
    ]),
    ...refsTo(
      PersistentVolumeClaim,
      claimNamesIn(template.spec).map(name => ({ name })),
    ),
  ];
  const unread = needed.filter(one => !draft.graph.wasRead(one, namespace));
  if (unread.length > 0)
    draft.warn(
      'not-read',
      `Revision ${number} needs ${listed(
        unique(unread.map(named)),
      )}, which could not be read. Its pods will not start if that has gone.`,
    );
  for (const ref of needed.filter(one => draft.graph.isAbsent(one)))
    draft.blockUnlessFile(
      'prerequisite-not-ready',
      `Revision ${number} needs ${named(ref)}, which no longer exists.`,
      ref,
    );
}

function plan(draft: Draft, target: ClusterObject): void {
  const workload = requireRollable(draft, target);
  const good = workload && chooseRevision(draft, workload);
  if (!workload || !good) return;
  const revisions = revisionsOf(draft.graph, workload);
  const [current] = revisions;
  const unwanted = revisions.filter(({ number }) => number > good.number);
  const pods = revisions
    .filter(({ holder }) => holder !== good.holder)
    .flatMap(one => one.pods);
  draft.changes = {
    summary: `${titled(workload)} goes from revision ${
      current.number
    } back to revision ${good.number}${
      good.wasGood ? ', the last one that was healthy' : ''
    }. That does not take back a change to its data, such as a migration.`,
    differences: templateDifferences(current.template, good.template),
  };
  draft.runs.push(
    `${identityOf(current.holder)} to ${identityOf(good.holder)}`,
  );
  requireWhatItNames(draft, workload, good);
  const pauses = guardAgainstUndoing(draft, workload, { good, unwanted });
  if (pods.some(isReadyPod)) warnOfDowntime(draft, workload);
  noteReplacement(draft, workload, pods);
  draft.steps.push(
    ...pauses,
    {
      verb: 'patch',
      purpose: 'roll',
      ref: toRef(workload),
      why: `Give ${named(workload)} the template of revision ${good.number}.`,
      revisions: { from: toRef(current.holder), to: toRef(good.holder) },
      patch: [
        testIdentity(workload),
        ...setAnnotations({
          [ROLLED_BACK_AT]: new Date(draft.context.now).toISOString(),
        }),
      ],
    },
    ...unstickSteps(draft, workload, pods),
    {
      ...waitUntilRolledOut(workload, current, good),
      ...(pauses.length > 0 && {
        ifCancelled: `Cancelling ends the pause, so ${named(
          pauses[0].ref,
        )} undoes the rollback.`,
      }),
    },
    ...dataWhileWaking(draft).afterwards,
  );
}

export const rollback: PlannableAction = {
  effect: 'update',
  scope: 'object',
  options: ['pause'],
  access: {
    sees: 'workloads',
    needs: [
      ...need('patch', rollingKinds),
      ...replacesPods,
      // Only to see that those which the earlier revision names still exist.
      ...mayNeed('list', [ConfigMap]),
      // A root may be paused only if all that it manages is the asker's.
      ...[...mayNeed('patch', rootKinds), ...basicNeeds('everything')].map(
        one => ({ ...one, optional: true, value: PAUSE_FOR_ROLLBACK }),
      ),
    ],
  },
  wording: { label: 'Roll back', title: 'Roll back' },
  plan: forOneTarget(kindOfTarget, plan),
};
