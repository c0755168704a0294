import {
  readsSources,
  retainsVolumes,
  rootKinds,
} from '../../access/ActionAccess';
import { patchesMembers } from '../../access/memberKinds';
import { need } from '../../access/needs';
import { namedCommit } from '../../cluster/changes/commitOf';
import { differencesBetween } from '../../cluster/changes/differencesBetween';
import { pendingIn } from '../../cluster/changes/pendingIn';
import { revisionsOf } from '../../cluster/changes/revisionsOf';
import { wantedCommitOf } from '../../cluster/changes/syncsOf';
import {
  automatedSync,
  PAUSE_ANNOTATION,
  pauseMarkOf,
} from '../../cluster/fields/pauseMark';
import {
  type GitOpsRoot,
  isGitOpsRoot,
} from '../../cluster/graph/destinations';
import { verifiedOwnersOf } from '../../cluster/graph/verifiedOwnersOf';
import { podsOf } from '../../cluster/graph/workloadLinks';
import {
  isReconciled,
  pauseFieldOf,
  pauseOf,
  type Reconciled,
} from '../../cluster/health/gitops/Reconciled';
import { TEARDOWN_ANNOTATION } from '../../cluster/health/healthOfMembers';
import {
  Application,
  isFrozen,
  isSyncPaused,
  SKIP_RECONCILE,
} from '../../cluster/kinds/argo/Application';
import { fluxSourceKinds } from '../../cluster/kinds/flux/FluxSource';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { named, titled } from '../../cluster/kinds/named';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { isManagedElsewhere, Job } from '../../cluster/kinds/workloads/Job';
import {
  isWorkload,
  podSpecOf,
} from '../../cluster/kinds/workloads/workloadKinds';
import type { ClusterObject } from '../../model/ClusterObject';
import type { PatchOperation } from '../../model/PatchOperation';
import { toRef } from '../../model/Ref';
import { uniqueBy } from '../../model/util/collections';
import { MINUTE, timeOf } from '../../model/util/time';
import { code, sentences } from '../../model/util/wording';
import { dataWhileWaking } from '../data/dataWhileWaking';
import { Draft, type DraftStep } from '../draft/Draft';
import { forOneTarget, kindOfTarget } from '../draft/findTargets';
import { annotationPath, testIdentity } from '../draft/jsonPatch';
import type { Plan } from '../draft/Plan';
import { COME_BACK_SECONDS } from '../draft/waitSteps';
import { wake } from '../removal/wake';
import { noteReplacement } from '../rollout/noteReplacement';
import { waitUntilRolledOut } from '../rollout/rolloutSteps';
import { prunesInSync, refreshSteps, waitForSync } from '../waking/argoSteps';
import { fluxPassSteps } from '../waking/fluxSteps';
import { noteNextPass } from '../waking/noteNextPass';
import type { PlannableAction } from './ActionDefinition';

const OBSERVE_SECONDS = 120;
/** For how long after a pause the pass that it interrupted may still end. */
const PASS_UNDER_WAY = 15 * MINUTE;

const unmark = (key: string): PatchOperation[] => [
  { op: 'remove', path: annotationPath(key) },
];

/** A pause sets an annotation, or a field of the spec. */
function valueAt({ annotations, spec }: ClusterObject, path: string): unknown {
  return path.startsWith('/spec/')
    ? path
        .split('/')
        .slice(2)
        .reduce<unknown>(
          (value, key) => Object(value)[key.replaceAll('~1', '/')],
          spec,
        )
    : Object.entries(annotations).find(
        ([key]) => annotationPath(key) === path,
      )?.[1];
}

/** Puts back what an operation that stopped half-way had changed. A later change by someone else stands. */
function leftOverChanges(
  { request: { leftPaused } }: Draft,
  object: ClusterObject,
): PatchOperation[] {
  const fields = leftPaused?.uid === object.uid ? leftPaused?.fields ?? [] : [];
  return fields
    .filter(({ path, written }) => valueAt(object, path) === written)
    .map(({ path, original }) =>
      original === undefined
        ? { op: 'remove', path }
        : { op: 'add', path, value: original },
    );
}

function ownChanges(object: ClusterObject): PatchOperation[] {
  const mark =
    PAUSE_ANNOTATION in object.annotations ? unmark(PAUSE_ANNOTATION) : [];
  if (Application.is(object)) {
    const { automated } = (isSyncPaused(object) && pauseMarkOf(object)) || {};
    const changes: PatchOperation[] = [
      ...(isFrozen(object) ? unmark(SKIP_RECONCILE) : []),
      ...(automated
        ? [
            {
              op: 'add' as const,
              path: '/spec/syncPolicy/automated',
              value: automated,
            },
          ]
        : []),
    ];
    return changes.length > 0 ? [...changes, ...mark] : [];
  }
  const field = pauseFieldOf(object);
  return field
    ? [{ op: 'add', path: `/spec/${field}`, value: false }, ...mark]
    : [];
}

function timesAtWork(root: GitOpsRoot): (string | undefined)[] {
  if (Application.is(root))
    return (root.status.history ?? []).map(one => one.deployStartedAt);
  return HelmRelease.is(root)
    ? (root.status.history ?? []).map(one => one.lastDeployed)
    : (root.status.history ?? []).map(one => one.lastReconciled);
}

/** The mark outlasts a resume by other means. If the root has been at work since, today's pause is someone else's. */
function isPausedByRollback(target: ClusterObject): boolean {
  if (!isGitOpsRoot(target)) return false;
  const since = pauseOf(target)?.at;
  return (
    since !== undefined &&
    timesAtWork(target).every(at => timeOf(at) < timeOf(since) + PASS_UNDER_WAY)
  );
}

function describePending(draft: Draft, root: GitOpsRoot): void {
  const { graph } = draft;
  const pause = pauseOf(root);
  const wanted = wantedCommitOf(graph, root);
  const pending = pendingIn(root, graph);
  draft.changes = {
    summary: sentences(
      `${titled(root)} applies what its source holds${
        wanted ? `, which was last seen to be ${namedCommit(wanted)}` : ''
      }.`,
      'That can undo changes that were made by hand.',
    ),
    differences: pending.map(what => `applies ${what}`),
  };
  if (pause && (!wanted || wanted.id === pause.revision))
    draft.warn(
      'undoes-rollback',
      `${
        wanted
          ? 'Its source has not been seen to change since the rollback'
          : 'Unless its chart or its values have been fixed, it may undo the rollback'
      } of ${code(pause.workload ?? 'its workload')}.${
        wanted
          ? ' Unless Git has been fixed, resuming brings the failure back.'
          : ''
      }`,
      root,
    );
}

function gitOpsSteps(
  draft: Draft,
  object: Reconciled,
  changes: PatchOperation[],
): DraftStep[] {
  const why = `Resume ${named(object)}.`;
  if (isGitOpsRoot(object)) describePending(draft, object);
  else
    draft.changes = {
      summary: `${titled(
        object,
      )} is fetched again, and whatever uses it applies what is new.`,
      differences: [],
    };
  if (!Application.is(object)) {
    noteNextPass(draft, object);
    return fluxPassSteps(draft, object, why, changes);
  }
  const restored = changes.find(
    ({ path }) => path === '/spec/syncPolicy/automated',
  );
  noteNextPass(draft, object, {
    prunes:
      prunesInSync(object) || Boolean(automatedSync(restored?.value)?.prune),
  });
  return [
    ...refreshSteps(object, why, changes),
    waitForSync(object, { ifDue: true }),
  ];
}

function requireOwnPause(draft: Draft, object: ClusterObject): void {
  if (object.annotations[TEARDOWN_ANNOTATION] === 'true')
    draft.block(
      'not-applicable',
      `${titled(
        object,
      )} is a teardown, which has to stay suspended: on a schedule it would run unasked.`,
      object,
    );
  if (
    Job.is(object) &&
    (isManagedElsewhere(object) || 'kueue.x-k8s.io/queue-name' in object.labels)
  )
    draft.block(
      'not-applicable',
      `${titled(
        object,
      )} waits in a queue, which resumes it when it is its turn.`,
      object,
    );
}

function describeWorkload(
  draft: Draft,
  object: ClusterObject,
): Plan['changes'] {
  if (Deployment.is(object)) {
    const [running] = revisionsOf(draft.graph, object);
    return {
      summary: `${titled(
        object,
      )} rolls out its template, if that has changed while it was paused.`,
      differences: running
        ? differencesBetween(
            running.template.spec ?? {},
            podSpecOf(object) ?? {},
          )
        : [],
    };
  }
  if (CronJob.is(object))
    return {
      summary: `${titled(
        object,
      )} runs on its schedule again. A run that it has missed may start at once.`,
      differences: [],
    };
  return {
    summary: `${titled(object)} ${
      Job.is(object) ? 'starts its pods' : 'goes on as before it was paused'
    }.`,
    differences: [],
  };
}

function workloadSteps(
  draft: Draft,
  object: ClusterObject,
  changes: PatchOperation[],
): DraftStep[] {
  requireOwnPause(draft, object);
  draft.changes = describeWorkload(draft, object);
  const ref = toRef(object);
  const resumption: DraftStep = {
    verb: 'patch',
    purpose: 'wake',
    ref,
    why: `Resume ${named(object)}.`,
    patch: [testIdentity(object), ...changes],
  };
  if (Deployment.is(object)) {
    noteReplacement(draft, object, podsOf(draft.graph, object));
    return [resumption, waitUntilRolledOut(object)];
  }
  if (isWorkload(object))
    draft.effects.expose(draft.graph.targetsOf(object, 'mounts'), 'used');
  else wake(draft, object);
  return [
    resumption,
    {
      verb: 'wait',
      ref,
      why: 'Verify that nothing suspends it again.',
      until: { type: 'observed' },
      settleSeconds: COME_BACK_SECONDS,
      timeoutSeconds: OBSERVE_SECONDS,
    },
  ];
}

function plan(draft: Draft, target: ClusterObject): void {
  const leftOver = leftOverChanges(draft, target);
  const changes = uniqueBy(
    [...ownChanges(target), ...leftOver],
    ({ path }) => path,
  );
  if (target.deletionTimestamp) {
    draft.block(
      'not-applicable',
      `${titled(
        target,
      )} is being deleted, and resuming could let that go on unwatched. Decommission it instead.`,
      target,
    );
    return;
  }
  if (changes.length === 0) {
    draft.block(
      'not-applicable',
      `${titled(target)} is neither suspended nor paused.`,
      target,
    );
    return;
  }
  draft.restores =
    isPausedByRollback(target) ||
    changes.every(({ path }) => leftOver.some(one => one.path === path));
  const [manager] = verifiedOwnersOf(draft.graph, target).filter(isGitOpsRoot);
  if (manager && pauseFieldOf(target) && !pauseMarkOf(target))
    draft.warn(
      'may-be-undone',
      `If Git suspends it, ${named(manager)} will suspend it again.`,
      manager,
    );
  const steps = isReconciled(target)
    ? gitOpsSteps(draft, target, changes)
    : workloadSteps(draft, target, changes);
  draft.steps.push(...steps, ...dataWhileWaking(draft).afterwards);
}

export const resume: PlannableAction = {
  effect: 'update',
  scope: 'object',
  access: {
    sees: 'everything',
    needs: [
      ...need('patch', [
        ...rootKinds,
        ...fluxSourceKinds,
        Deployment,
        CronJob,
        Job,
      ]),
      ...readsSources,
      ...retainsVolumes,
      // Only a decommission that stopped half-way leaves any other kind paused.
      ...patchesMembers.map(one => ({
        ...one,
        value: 'actor.actions.decommission',
      })),
    ],
    onCustomKinds: ['patch'],
  },
  wording: { label: 'Resume', title: 'Resume' },
  plan: forOneTarget(kindOfTarget, plan),
};
