import { pendingIn } from '../../cluster/changes/pendingIn';
import type { GitOpsRoot } from '../../cluster/graph/inventoryOf';
import { isOnItsWayOut } from '../../cluster/health/gitops/isDecommissioning';
import { absentMembersOf } from '../../cluster/health/gitops/lossOf';
import { lastLookAt } from '../../cluster/health/gitops/neglectOf';
import { suspensionOf } from '../../cluster/health/gitops/recall';
import { pauseOf } from '../../cluster/health/gitops/Reconciled';
import { Application } from '../../cluster/kinds/argo/Application';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { historyOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { located, titled } from '../../cluster/kinds/named';
import { falseCondition } from '../../model/util/conditions';
import { DAY, isOlder, latest } from '../../model/util/time';
import { listed, sentences } from '../../model/util/wording';
import { conditionFacts } from '../rule/evidence';
import type { Entries } from '../rule/FindingEntry';
import { defineRule } from '../rule/Rule';

/** A freeze over a long weekend is not forgotten yet. */
const LONG = 7 * DAY;

const shared = {
  title: 'Suspended for a long time',
  causes: ['It was paused for an incident or a freeze, and then forgotten.'],
};
const entries = {
  'application.long-suspended': {
    ...shared,
    meaning:
      'It has the annotation `argocd.argoproj.io/skip-reconcile`, and Argo CD has not looked at it for 7 days. This is information.',
    fix: 'Check what has changed in Git meanwhile, then remove the annotation.',
  },
  'kustomization.long-suspended': {
    ...shared,
    meaning:
      'It is suspended, and was last reconciled over 7 days ago. The finding says what it has not applied. This is information.',
    fix: 'Check what would change with `flux diff kustomization`, then resume it.',
  },
  'helm-release.long-suspended': {
    ...shared,
    meaning:
      'The release is suspended, and was last deployed over 7 days ago. If a scan saw it being suspended, the 7 days count from then. This is only information.',
    fix: 'Check what has changed in its chart and values meanwhile, then resume it.',
  },
} satisfies Entries;

function wordsFor(root: GitOpsRoot) {
  if (Application.is(root))
    return {
      code: 'application.long-suspended',
      last: 'Argo CD last looked at it',
      resume: 'remove its annotation `argocd.argoproj.io/skip-reconcile`',
    } as const;
  return Kustomization.is(root)
    ? ({
        code: 'kustomization.long-suspended',
        last: 'was last reconciled',
        resume: 'run `flux resume kustomization`',
      } as const)
    : ({
        code: 'helm-release.long-suspended',
        last: 'was last deployed',
        resume: 'run `flux resume helmrelease`',
      } as const);
}

export const longSuspended = defineRule({
  id: 'gitops-long-suspended',
  kinds: [Application, Kustomization, HelmRelease],
  entries,
  check(root, context) {
    const suspension = suspensionOf(root, context);
    if (!suspension || pauseOf(root) || isOnItsWayOut(root, context))
      return undefined;
    const { graph, now } = context;
    const lastActive =
      (HelmRelease.is(root) ? historyOf(root)[0]?.lastDeployed : undefined) ??
      lastLookAt(root);
    const since = latest([
      root.creationTimestamp,
      lastActive,
      lastLookAt(root),
      suspension.since,
    ]);
    if (!isOlder(since, LONG, now)) return undefined;

    const words = wordsFor(root);
    const pending = pendingIn(root, graph);
    const absent = absentMembersOf(root, graph);
    return {
      code: words.code,
      severity: 'info',
      subject: root,
      summary: sentences(
        `${titled(root)} is suspended, and ${
          lastActive
            ? `${words.last} on ${lastActive.slice(0, 10)}`
            : 'has never been applied'
        }.`,
        pending.length > 0 && `It has not applied ${listed(pending)}.`,
        absent.length > 0 &&
          `Missing from the cluster: ${listed(absent.map(located))}.`,
      ),
      evidence: conditionFacts(falseCondition(root, 'Ready')),
      advice: `While it is suspended, its status stands still and nothing from Git reaches the cluster. Resuming applies it all at once and may undo changes made by hand, so look at the difference first, then ${words.resume}.`,
      actions: [{ action: 'resume', target: root }],
      since,
    };
  },
});
