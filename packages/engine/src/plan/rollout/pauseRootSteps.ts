import { wantedCommitOf } from '../../cluster/changes/syncsOf';
import {
  PAUSE_ANNOTATION,
  type PauseMark,
} from '../../cluster/fields/pauseMark';
import type { GitOpsRoot } from '../../cluster/graph/destinations';
import { ID_LABEL } from '../../cluster/graph/labelSelector';
import {
  Application,
  SKIP_RECONCILE,
} from '../../cluster/kinds/argo/Application';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { named } from '../../cluster/kinds/named';
import type { Rolling } from '../../cluster/kinds/workloads/workloadKinds';
import { hasGitOpsManager } from '../../cluster/plainReleasesIn';
import type { PatchOperation } from '../../model/PatchOperation';
import { toRef } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import { code } from '../../model/util/wording';
import { syncEndedSteps } from '../component/pauseSteps';
import { Draft, type DraftPatch, type DraftStep } from '../draft/Draft';
import {
  annotationPath,
  setAnnotations,
  testIdentity,
} from '../draft/jsonPatch';
import { hasConsent, mayWriteTo } from '../draft/rights';
import { liveInventoryOf } from '../removal/gitOpsCascade';

const SYNC_END_SECONDS = 15 * 60;

/** A pause must be the asker's to make, must hold, and must stop no other component's deliveries. */
export function whyNotPause(
  draft: Draft,
  root: GitOpsRoot,
): string | undefined {
  const { graph, request } = draft;
  if (graph.of(root).whyNoActions) return 'actions are off in its cluster';
  if (!mayWriteTo(draft, root))
    return 'it is protected, or you are not one of its owners';
  const [owner] = root.owners;
  if (owner) return `${named(owner)} would take the pause back`;
  const trial = draft.fork('everything');
  for (const target of draft.targets)
    trial.requireSurvey(target.namespace, target);
  const members = HelmRelease.is(root)
    ? graph.targetsOf(root, 'manages')
    : liveInventoryOf(trial, root);
  draft.refused.push(...trial.refused);
  if (trial.blockers.length > 0) return 'not all that it manages could be read';
  const ids = unique(members.flatMap(({ labels }) => labels[ID_LABEL] ?? []));
  const own = request.entity?.selection.id ?? ids[0];
  const isShared =
    ids.some(id => id !== own) ||
    members.some(member => member.namespace && !hasConsent(draft, member));
  return isShared
    ? 'that would also stop the deliveries of other components'
    : undefined;
}

export function pauseRootSteps(
  draft: Draft,
  root: GitOpsRoot,
  workload: Rolling,
): DraftStep[] {
  const { graph, context } = draft;
  const pause = (
    why: string,
    change: PatchOperation,
    automated?: PauseMark['automated'],
  ): DraftPatch => {
    const mark: PauseMark = {
      at: new Date(context.now).toISOString(),
      workload: `${workload.kind}/${workload.name}`,
      revision: wantedCommitOf(graph, root)?.id,
      automated,
    };
    return {
      verb: 'patch',
      purpose: 'pause',
      ref: toRef(root),
      why,
      patch: [
        testIdentity(root),
        change,
        ...setAnnotations({ [PAUSE_ANNOTATION]: JSON.stringify(mark) }),
      ],
    };
  };
  if (!Application.is(root))
    return [
      pause(`Suspend ${named(root)}.`, {
        op: 'add',
        path: '/spec/suspend',
        value: true,
      }),
    ];
  // A parent puts back the sync policy that Git has, and leaves an annotation alone that Git lacks.
  const hasParent = hasGitOpsManager(graph, root);
  if (hasParent)
    return [
      pause(`Mark ${named(root)} with ${code('skip-reconcile')}.`, {
        op: 'add',
        path: annotationPath(SKIP_RECONCILE),
        value: 'true',
      }),
    ];
  return [
    pause(
      `Turn off the automatic sync of ${named(root)}.`,
      { op: 'remove', path: '/spec/syncPolicy/automated' },
      root.spec.syncPolicy?.automated,
    ),
    ...syncEndedSteps([root]).map(step => ({
      ...step,
      timeoutSeconds: SYNC_END_SECONDS,
    })),
  ];
}
