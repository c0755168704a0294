import { isAddition } from '../../cluster/changes/differencesBetween';
import type { Revision } from '../../cluster/changes/revisionsOf';
import {
  type GitOpsRoot,
  isGitOpsRoot,
} from '../../cluster/graph/destinations';
import type { RuleContext } from '../../cluster/graph/RuleContext';
import { isSuspended, pauseOf } from '../../cluster/health/gitops/Reconciled';
import { isManagedBy } from '../../cluster/holdingsOf';
import {
  Application,
  isFrozen,
  syncsAutomatically,
} from '../../cluster/kinds/argo/Application';
import {
  classifyRelease,
  isPastTimeout,
} from '../../cluster/kinds/flux/classifyRelease';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { located, named, titled } from '../../cluster/kinds/named';
import type { Rolling } from '../../cluster/kinds/workloads/workloadKinds';
import { hasGitOpsManager } from '../../cluster/plainReleasesIn';
import { toRef } from '../../model/Ref';
import { conditionOf } from '../../model/util/conditions';
import { code, sentences } from '../../model/util/wording';
import { Draft, type DraftStep } from '../draft/Draft';
import type { PlanNote } from '../draft/Plan';
import { guardUnseenManager } from '../guards/unseenManagers';
import { commitsToRevert } from './commitsToRevert';
import { pauseRootSteps, whyNotPause } from './pauseRootSteps';

/** When a GitOps object would put its own template back, unasked. Nothing for one that leaves it until its source changes. */
export function whenItUndoes(
  root: GitOpsRoot,
  { now }: RuleContext,
): string | undefined {
  if (isSuspended(root)) return undefined;
  if (Application.is(root))
    return syncsAutomatically(root) && root.spec.syncPolicy?.automated?.selfHeal
      ? 'heals itself, and would undo it within minutes'
      : undefined;
  const next = `at its next reconcile${
    root.spec.interval ? `, within ${code(root.spec.interval)}` : ''
  }`;
  if (Kustomization.is(root)) return `would undo it ${next}`;
  if (root.spec.driftDetection?.mode === 'enabled')
    return `corrects drift, and would undo it ${next}`;
  return ['retrying', 'rolled-back', 'progressing'].includes(
    classifyRelease(root, now),
  )
    ? 'is still being upgraded, and would undo it'
    : undefined;
}

function requireIdle(draft: Draft, root: GitOpsRoot): void {
  const isAtWork = Application.is(root)
    ? root.spec.operation &&
      (!isFrozen(root) || root.status.operationState?.phase === 'Running')
    : HelmRelease.is(root) &&
      conditionOf(root, 'Ready')?.status === 'Unknown' &&
      !isPastTimeout(root, draft.context.now);
  if (isAtWork)
    draft.block(
      'action-running',
      Application.is(root)
        ? `${titled(
            root,
          )} is syncing, and that could undo the rollback. Wait for the outcome, or terminate the sync in Argo CD.`
        : `Flux is running Helm on ${named(
            root,
          )}, and that could undo the rollback. Wait for the outcome.`,
      root,
    );
}

function warnOfHelm(
  draft: Draft,
  workload: Rolling,
  root: GitOpsRoot | undefined,
): void {
  const name =
    workload.annotations['meta.helm.sh/release-name'] ??
    (root && HelmRelease.is(root) && releaseIdentityOf(root).name);
  if (!name || (root && !HelmRelease.is(root))) return;
  draft.warn(
    'helm-disagrees',
    sentences(
      `Helm’s record of the release ${code(
        name,
      )} will disagree with the cluster: it keeps the newer template, which the next upgrade can bring back.`,
      'Its other objects, such as ConfigMaps, stay as they are.',
      !root && `${code('helm rollback')} takes back the whole release.`,
    ),
    workload,
  );
}

/** Blocks a rollback that something would undo, or gives the steps that pause that first where the request asks for it. */
export function guardAgainstUndoing(
  draft: Draft,
  workload: Rolling,
  revisions: { good: Revision; unwanted: readonly Revision[] },
): DraftStep[] {
  const { graph, context, request } = draft;
  const owner =
    workload.owners.find(({ controller }) => controller) ??
    workload.owners.at(0);
  if (owner)
    draft.block(
      'controlled',
      `${titled(owner)} controls ${named(
        workload,
      )}, and would undo a rollback. Change that instead.`,
      workload,
    );
  guardUnseenManager(draft, workload, 'undo a rollback');
  const roots = graph
    .sourcesOf(workload, 'manages')
    .filter(isGitOpsRoot)
    .filter(root => isManagedBy(graph, root, workload));
  warnOfHelm(draft, workload, roots.find(HelmRelease.is) ?? roots.at(0));

  const additions = draft.changes?.differences.filter(isAddition) ?? [];
  if (
    additions.length > 0 &&
    (roots.length > 0 || 'meta.helm.sh/release-name' in workload.annotations)
  )
    draft.warn(
      'outlives-git',
      `The rollback ${additions.join(
        '; ',
      )}. That stays even if later revisions lack it, because a deployment tool removes only what it has applied itself.`,
      workload,
    );

  return roots.flatMap(root => {
    const when = whenItUndoes(root, context);
    const { advice, commits } = commitsToRevert(graph, root, revisions);
    const note = (noteCode: string, lead: string): PlanNote => ({
      code: noteCode,
      message: `${lead} ${advice}`,
      ref: toRef(root),
      commits,
    });
    const obstacle = when && whyNotPause(draft, root);
    if (when && (obstacle || !request.options?.pause)) {
      draft.blockers.push(
        note(
          'would-be-undone',
          `A rollback would not last: ${located(root)} ${when}.`,
        ),
      );
      if (obstacle)
        draft.block(
          'cannot-pause',
          `${titled(root)} cannot be paused from here, because ${obstacle}.`,
          root,
        );
      return [];
    }
    // Turning off the automatic sync has its own wait. `skip-reconcile` does not stop the retries of a sync that has begun.
    if (
      !Application.is(root) ||
      hasGitOpsManager(graph, root) ||
      isFrozen(root) ||
      !(when || draft.confirmed?.isPending('pause', root) || pauseOf(root))
    )
      requireIdle(draft, root);
    draft.warnings.push(
      when
        ? note(
            'pauses-root',
            `Nothing from Git reaches the cluster until you resume ${located(
              root,
            )}, and a finding says so meanwhile.`,
          )
        : note(
            'git-disagrees',
            `Git keeps the newer template, and ${located(
              root,
            )} brings it back the next time that it applies.`,
          ),
    );
    return when ? pauseRootSteps(draft, root, workload) : [];
  });
}
