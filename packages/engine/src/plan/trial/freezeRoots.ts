import { GitOpsRoot, isGitOpsRoot } from '../../cluster/graph/destinations';
import { isSuspended } from '../../cluster/health/gitops/Reconciled';
import { isManagedBy } from '../../cluster/holdingsOf';
import {
  Application,
  SKIP_RECONCILE,
} from '../../cluster/kinds/argo/Application';
import { ApplicationSet } from '../../cluster/kinds/argo/ApplicationSet';
import { isCustomKind } from '../../cluster/kinds/knownKinds';
import { located, named, titled } from '../../cluster/kinds/named';
import { ClusterObject } from '../../model/ClusterObject';
import { unique } from '../../model/util/collections';
import { capitalized, code } from '../../model/util/wording';
import { cooperativeKindOf } from '../component/componentOf';
import { hold } from '../component/fluxOrder';
import { pause, syncEndedSteps, syncOffSteps } from '../component/pauseSteps';
import { Draft, DraftPatch, DraftStep } from '../draft/Draft';
import { annotationPath } from '../draft/jsonPatch';
import { whenItUndoes } from '../rollout/guardAgainstUndoing';

const SYNC_END_SECONDS = 15 * 60;

/** How a component's own GitOps objects are held still during a trial, and let go for the removal. */
export interface Freeze {
  frozen: ClusterObject[];
  steps: DraftStep[];
  /** At the end of the trial. */
  release: DraftPatch[];
  /** Once the removal has turned their sync off, since Argo CD would heal them before that. */
  thaw: DraftPatch[];
}

function noteUnpausable(draft: Draft, root: GitOpsRoot, reason: string): void {
  const when = whenItUndoes(root, draft.context);
  const lead = `${capitalized(
    located(root),
  )} cannot be paused, because ${reason}.`;
  if (when)
    draft.block(
      'cannot-pause',
      `A trial would not last. ${lead} It ${when}. Scale the component to zero in Git, or decommission it without a trial.`,
      root,
    );
  else
    draft.warn(
      'not-paused',
      `${lead} If it applies a change during the trial, that can switch the component on again.`,
      root,
    );
}

function freezeFlux(root: ClusterObject, freeze: Freeze): void {
  freeze.frozen.push(root);
  freeze.steps.push(
    pause(root, `Suspend ${named(root)}.`, [
      { op: 'add', path: '/spec/suspend', value: true },
    ]),
  );
  freeze.release.push(
    pause(
      root,
      `Resume ${named(
        root,
      )}, or Flux would skip its removal. A dependency that does not exist keeps it from applying anything.`,
      [hold, { op: 'remove', path: '/spec/suspend' }],
    ),
  );
}

/** What makes the Application puts its sync policy back, and leaves alone an annotation that it does not know. */
function freezeApplication(
  draft: Draft,
  root: Application,
  freeze: Freeze,
): void {
  const path = annotationPath(SKIP_RECONCILE);
  if (root.spec.operation)
    draft.block(
      'action-running',
      `${titled(
        root,
      )} is syncing, and would switch the component on again. Wait for the outcome, or terminate the sync in Argo CD.`,
      root,
    );
  freeze.frozen.push(root);
  freeze.steps.push(
    pause(root, `Mark ${named(root)} with ${code('skip-reconcile')}.`, [
      { op: 'add', path, value: 'true' },
    ]),
  );
  freeze.thaw.push(
    pause(root, `Let Argo CD look at ${named(root)} again.`, [
      { op: 'remove', path },
    ]),
  );
}

/** Pauses the component's own roots, parents first. A shared one that manages what is `switched` is never paused. */
export function freezeRoots(
  draft: Draft,
  members: readonly ClusterObject[],
  switched: readonly ClusterObject[],
): Freeze {
  const { graph } = draft;
  const freeze: Freeze = { frozen: [], steps: [], release: [], thaw: [] };
  const depth = (root: ClusterObject) =>
    graph.descendantsOf(root).filter(isGitOpsRoot).length;
  const roots = members
    .filter(isGitOpsRoot)
    .filter(root => !isSuspended(root))
    .sort((a, b) => depth(b) - depth(a));

  for (const root of roots) {
    const set = graph.sourcesOf(root, 'owns').find(ApplicationSet.is);
    if (set)
      noteUnpausable(draft, root, `${named(set)} would take the pause back`);
    else if (!Application.is(root)) freezeFlux(root, freeze);
    else if (
      members.some(one => isCustomKind(one) && cooperativeKindOf(draft, one)) ||
      graph
        .sourcesOf(root, 'owns', 'manages')
        .some(parent => !roots.some(one => one === parent))
    )
      freezeApplication(draft, root, freeze);
    else
      freeze.steps.push(
        ...syncOffSteps(
          [root],
          () => `Turn off the automatic sync of ${named(root)}.`,
        ),
        ...syncEndedSteps([root]).map(step => ({
          ...step,
          timeoutSeconds: SYNC_END_SECONDS,
        })),
      );
  }

  const shared = switched.flatMap(object =>
    graph
      .sourcesOf(object, 'manages')
      .filter(isGitOpsRoot)
      .filter(
        root => !members.includes(root) && isManagedBy(graph, root, object),
      ),
  );
  for (const root of unique(shared))
    noteUnpausable(
      draft,
      root,
      'that would also stop the deliveries of what stays',
    );
  return freeze;
}
