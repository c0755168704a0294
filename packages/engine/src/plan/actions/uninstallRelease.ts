import { readsSources, retainsVolumes } from '../../access/ActionAccess';
import { mayNeed, need } from '../../access/needs';
import { namesListedBy } from '../../cluster/graph/inventoryOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import { Namespace } from '../../cluster/kinds/core/Namespace';
import { Secret } from '../../cluster/kinds/core/Secret';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { historyOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { remediationOf, timeoutOf } from '../../cluster/kinds/flux/remediation';
import { named, titled } from '../../cluster/kinds/named';
import { storedRevisionsOf } from '../../cluster/storedRevisionsOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { HOUR, parseDuration, SECOND } from '../../model/util/time';
import { code, listed } from '../../model/util/wording';
import { keepData } from '../data/keepData';
import { restoreSecretSteps } from '../data/keepSecrets';
import {
  reservationSteps,
  reserveStep,
  UNTIL_RESERVED,
  verifyBinding,
} from '../data/reservationSteps';
import type { Draft, DraftStep } from '../draft/Draft';
import { forOneTarget } from '../draft/findTargets';
import { setAnnotations, testIdentity } from '../draft/jsonPatch';
import type { WaitStep } from '../draft/Plan';
import { mayWriteTo } from '../draft/rights';
import { waitUntilGone } from '../draft/waitSteps';
import { passesGuard } from '../guards/passesGuard';
import { addToRemoval } from '../removal/addToRemoval';
import { noteHooks } from '../removal/helmHooks';
import { requireUninstall } from '../removal/helmUninstall';
import { storedReleaseOf } from '../removal/storedReleaseOf';
import { wake } from '../removal/wake';
import { FLUX_REQUEST, waitForOutcome } from '../waking/fluxSteps';
import type { PlannableAction } from './ActionDefinition';
import { recreatorOf } from './recreatorOf';
import { requireStuckRelease } from './releaseSteps';

function requireDeadEnd(draft: Draft, release: HelmRelease): void {
  const { graph, effects } = draft;
  requireStuckRelease(draft, release);
  const serving = [
    ...storedRevisionsOf(graph, release),
    ...historyOf(release),
  ].find(({ status }) => status === 'deployed');
  if (serving)
    draft.block(
      'revision-serving',
      `Revision ${serving.version} of ${named(
        release,
      )} is deployed and may be serving. Fix the upgrade and retry instead.`,
      release,
    );
  const home = graph.get(Namespace, undefined, release.namespace);
  if (home && (home.deletionTimestamp || effects.removal.has(home)))
    draft.block(
      'outside-inventory',
      `${titled(home)} would go, and ${named(
        release,
      )} could not be created in it again.`,
      home,
    );
}

/** A reconcile applies all that Git holds for the parent, so it is asked for only where every volume of it can be retained. */
function whyNotNudge(draft: Draft, parent: Kustomization): string | undefined {
  if (!mayWriteTo(draft, parent))
    return `You may not trigger a reconcile of ${named(parent)}`;
  const isPlatformRoot = namesListedBy(parent).some(({ kind }) =>
    [Kustomization, Application, CustomResourceDefinition].some(
      root => root.kind === kind,
    ),
  );
  if (isPlatformRoot)
    return `A reconcile of ${named(parent)} could reach much of the cluster`;

  return !passesGuard(draft, trial => wake(trial, parent))
    ? `A reconcile of ${named(
        parent,
      )} could reach something that is protected, or data that you cannot retain`
    : undefined;
}

function recreationByParent(
  draft: Draft,
  release: HelmRelease,
  parent: ClusterObject,
): DraftStep[] {
  const interval =
    (Kustomization.is(parent) && parseDuration(parent.spec.interval)) || HOUR;
  const wait: WaitStep = {
    verb: 'wait',
    ref: toRef(release),
    why: `Wait until ${named(parent)} has created ${named(release)} again.`,
    until: { type: 'replaced' },
    timeoutSeconds: Math.ceil(interval / SECOND) + 600,
  };
  draft.warn(
    'live-edits-lost',
    `${titled(
      release,
    )} comes back as Git has it. Changes made only in the cluster are lost.`,
    release,
  );
  if (!Kustomization.is(parent)) return [wait];
  const reason = whyNotNudge(draft, parent);
  if (reason) {
    draft.warn(
      'parent-not-asked',
      `${reason}, so the release stays away until its next reconcile (every ${code(
        parent.spec.interval ?? 'interval',
      )}).`,
      parent,
    );
    return [wait];
  }

  wake(draft, parent);
  const patch = [
    testIdentity(parent),
    ...setAnnotations({
      [FLUX_REQUEST]: new Date(draft.context.now).toISOString(),
    }),
  ];
  return [
    {
      verb: 'patch',
      purpose: 'nudge',
      ref: toRef(parent),
      why: `Ask ${named(parent)} to reconcile now.`,
      patch,
    },
    wait,
  ];
}

function warnOfNeighbours(draft: Draft, release: HelmRelease): void {
  const { graph, effects } = draft;
  const dependants = graph.sourcesOf(release, 'dependsOn');
  if (dependants.length > 0)
    draft.warn(
      'dependants',
      `${listed(
        dependants.map(titled),
      )} will wait until this release is ready again.`,
      dependants[0],
    );
  const survivors = graph
    .targetsOf(release, 'manages')
    .filter(object => !effects.removal.has(object));
  if (survivors.length > 0)
    draft.warn(
      'survivors',
      `Helm leaves ${listed(
        survivors.map(named),
      )} in place. The new install may collide with what it cannot adopt.`,
      survivors[0],
    );
}

function plan(draft: Draft, release: HelmRelease): void {
  addToRemoval(draft, [release]);
  wake(draft, release);
  const stored = storedReleaseOf(draft, release);
  if (stored && !release.deletionTimestamp)
    requireUninstall(draft, release, stored);
  requireDeadEnd(draft, release);
  addToRemoval(
    draft,
    noteHooks(draft, release, stored?.hooks ?? [], /-install$/),
    'may go',
  );
  const parent = recreatorOf(draft, release);
  warnOfNeighbours(draft, release);

  // The parent's other volumes are only retained, so this comes before it is woken.
  const data = keepData(draft);
  const secrets = restoreSecretSteps(draft, data.fates);
  const [held] = data.afterRemoval;
  if (held && remediationOf(release, 'install') === 'uninstall')
    draft.block(
      'destroys-data',
      `If the new install failed, Flux would uninstall it again, and nothing would keep ${named(
        held.ref,
      )} then. Turn off the install remediation of ${named(release)} first.`,
      release,
    );
  const [going, mayGo] = [false, true].map(isUncertain =>
    data.reservable.filter(
      ({ claim }) => draft.effects.uncertain.has(claim) === isUncertain,
    ),
  );
  const exposed = [...mayGo, ...data.withinReach];
  const successor = toRef({ ...release, uid: undefined });
  const recreation: DraftStep[] = parent
    ? recreationByParent(draft, release, parent)
    : [
        {
          verb: 'create',
          ref: successor,
          why: `Create ${named(
            release,
          )} again from a saved copy, since no parent would.`,
          graceSeconds:
            Math.ceil(
              (parseDuration(release.spec.uninstall?.timeout) ??
                timeoutOf(release)) / SECOND,
            ) + 120,
        },
      ];
  draft.steps.push(
    {
      verb: 'delete',
      ref: toRef(release),
      why: `Delete ${named(release)}, so that Flux runs a real uninstall.`,
      propagation: 'Background',
      saveCopy: !parent,
    },
    ...reservationSteps(draft, going, UNTIL_RESERVED),
    { ...waitUntilGone(release, draft.effects.goes), reserves: true },
    ...data.afterRemoval,
    ...secrets.beforeInstall,
    ...recreation,
    // A failed install is remediated by another uninstall.
    { ...waitForOutcome(release, successor), reserves: true },
    ...secrets.afterInstall,
    ...exposed.map(reserveStep),
    ...going.map(kept => verifyBinding(kept, { mustReturn: true })),
    ...exposed.map(kept => verifyBinding(kept)),
    ...data.afterWaking,
  );
}

export const uninstallRelease: PlannableAction = {
  effect: 'delete',
  scope: 'object',
  access: {
    sees: 'everything',
    needs: [
      ...need('delete', [HelmRelease]),
      ...mayNeed('create', [HelmRelease]),
      ...mayNeed('patch', [Kustomization]),
      ...mayNeed(['create', 'patch'], [Secret]),
      ...readsSources,
      ...retainsVolumes,
    ],
    onCustomKinds: ['patch'],
  },
  wording: {
    label: 'Uninstall and reinstall',
    title: 'Uninstall and reinstall',
  },
  plan: forOneTarget(HelmRelease, plan),
};
