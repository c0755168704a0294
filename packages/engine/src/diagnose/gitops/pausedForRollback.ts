import { namedCommit } from '../../cluster/changes/commitOf';
import { wantedCommitOf } from '../../cluster/changes/syncsOf';
import type { GitOpsRoot } from '../../cluster/graph/destinations';
import { pauseOf } from '../../cluster/health/gitops/Reconciled';
import { isOnItsWayOut } from '../../cluster/health/gitops/isDecommissioning';
import { Application } from '../../cluster/kinds/argo/Application';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { titled } from '../../cluster/kinds/named';
import { DAY, isOlder } from '../../model/util/time';
import { code, sentences } from '../../model/util/wording';
import type { Entries } from '../rule/FindingEntry';
import { defineRule } from '../rule/Rule';

/** Time enough to fix Git. After that, nobody may remember why nothing is deployed. */
const FORGOTTEN = DAY;

const shared = {
  title: 'Paused for a rollback',
  meaning:
    'Someone rolled a workload back and paused this object, so that it would not undo the rollback. Nothing from Git reaches the cluster until it is resumed. This is information for a day, and then a warning.',
  causes: [
    'Someone rolled a workload back, and chose to pause what manages it.',
  ],
  fix: 'Revert or fix the change in Git, then resume it.',
};

const entries = {
  'application.paused': shared,
  'kustomization.paused': shared,
  'helm-release.paused': shared,
} satisfies Entries;

function codeOf(root: GitOpsRoot): { code: keyof typeof entries } {
  if (Application.is(root)) return { code: 'application.paused' };
  return Kustomization.is(root)
    ? { code: 'kustomization.paused' }
    : { code: 'helm-release.paused' };
}

export const pausedForRollback = defineRule({
  id: 'gitops-paused-for-rollback',
  kinds: [Application, Kustomization, HelmRelease],
  entries,
  check(root, context) {
    const pause = pauseOf(root);
    if (!pause || isOnItsWayOut(root, context)) return undefined;
    const { graph, now } = context;
    const rolledBack = graph
      .targetsOf(root, 'manages')
      .filter(({ kind, name }) => `${kind}/${name}` === pause.workload);
    const wanted = wantedCommitOf(graph, root);
    return {
      ...codeOf(root),
      severity: isOlder(pause.at, FORGOTTEN, now) ? 'warning' : 'info',
      stops: 'nothing',
      subject: root,
      showsOn: rolledBack,
      summary: sentences(
        `${titled(root)} is paused, so nothing from Git reaches the cluster.`,
        pause.workload &&
          `It was paused for the rollback of ${code(pause.workload)}.`,
        wanted &&
          wanted.id === pause.revision &&
          `It was last seen at ${namedCommit(wanted)}, which would undo that.`,
      ),
      advice: 'Revert or fix the change in Git, then resume it.',
      actions: [{ action: 'resume', target: root }],
      since: pause.at,
    };
  },
});
