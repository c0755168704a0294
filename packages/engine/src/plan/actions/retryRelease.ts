import { isKeptByHelm, uninstalledBy } from '../../cluster/cascade';
import { manifestOf, type StoredManifest } from '../../cluster/holdingsOf';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import {
  lastActionOf,
  remediationOf,
  timeoutOf,
  workingRevisionOf,
} from '../../cluster/kinds/flux/remediation';
import { named, titled } from '../../cluster/kinds/named';
import { releaseStateOf } from '../../diagnose/releases/releaseStateOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { refKey, toRef } from '../../model/Ref';
import { SECOND } from '../../model/util/time';
import { listed, sentences } from '../../model/util/wording';
import { keepData } from '../data/keepData';
import {
  reserveStep,
  UNTIL_RESERVED,
  verifyBinding,
} from '../data/reservationSteps';
import type { Draft } from '../draft/Draft';
import { forOneTarget } from '../draft/findTargets';
import { setAnnotations, testIdentity } from '../draft/jsonPatch';
import { addToRemoval } from '../removal/addToRemoval';
import { noteHooks } from '../removal/helmHooks';
import { checkUninstall } from '../removal/helmUninstall';
import {
  type StoredRelease,
  storedReleaseOf,
} from '../removal/storedReleaseOf';
import { wake, withinReachOfHelm } from '../removal/wake';
import type { PlannableAction } from './ActionDefinition';
import {
  FLUX_REQUEST,
  requireStuckRelease,
  waitForOutcome,
} from './releaseSteps';

/** Flux upgrades a release that Helm has a record of. Without one it installs, and remediates a failure by uninstalling. */
function couldBeUninstalled(
  release: HelmRelease,
  { revisions }: StoredRelease,
): boolean {
  const installs =
    (revisions[0]?.status ?? 'uninstalled') === 'uninstalled' ||
    (lastActionOf(release) === 'install' && !workingRevisionOf(release));
  return (
    remediationOf(release, 'upgrade') === 'uninstall' ||
    (installs && remediationOf(release, 'install') === 'uninstall')
  );
}

/** The revision that a retry most likely repeats. A rollback writes a record of its own on top of the one that failed. */
function attemptedManifestOf(stored: StoredRelease): StoredManifest {
  const [latest, previous] = stored.revisions;
  return (
    (latest?.status === 'deployed' &&
      previous?.status === 'failed' &&
      manifestOf(previous)) ||
    stored
  );
}

/** An upgrade that succeeds deletes what the deployed revision has and the new one lacks, unless the live object says to keep it. */
function prunedByUpgrade(
  draft: Draft,
  { revisions }: StoredRelease,
  attempted: StoredManifest,
): ClusterObject[] {
  const wanted = new Set(attempted.objects.map(refKey));
  return (
    manifestOf(revisions.find(({ status }) => status === 'deployed'))
      ?.objects ?? []
  )
    .filter(ref => !wanted.has(refKey(ref)))
    .flatMap(ref => draft.lookUp(ref) ?? [])
    .filter(object => !isKeptByHelm(object));
}

/** What the attempt is likely to remove. Nothing that keeps data safe rests on this: the source may have changed again. */
function notePrediction(
  draft: Draft,
  release: HelmRelease,
  stored: StoredRelease,
): void {
  const { graph } = draft;
  const attempted = attemptedManifestOf(stored);
  const pruned = prunedByUpgrade(draft, stored, attempted);
  const hookObjects = noteHooks(
    draft,
    release,
    [...attempted.hooks, ...stored.hooks],
    /-(?:install|upgrade|rollback)$/,
  );
  addToRemoval(draft, [...pruned, ...hookObjects], 'may go');
  if (pruned.length > 0)
    draft.warn(
      'may-prune',
      `If this attempt succeeds, Helm removes ${listed(
        pruned.map(named),
      )}, which the new revision no longer has.`,
      release,
    );
  if (!couldBeUninstalled(release, stored)) return;

  // An attempt that left no record may still have left objects, which the next one adopts.
  const doomed =
    stored.revisions.length > 0
      ? uninstalledBy(graph, attempted)
      : withinReachOfHelm(draft, release);
  addToRemoval(
    draft,
    [...doomed, ...checkUninstall(draft, release, attempted)],
    'may go',
  );
  draft.warn(
    'may-uninstall',
    `If this attempt fails, Flux uninstalls ${named(release)}${
      doomed.length > 0 ? `, which removes ${listed(doomed.map(named))}` : ''
    }.`,
    release,
  );
}

function plan(draft: Draft, release: HelmRelease): void {
  if (release.apiVersion.endsWith('/v2beta1'))
    draft.block(
      'not-applicable',
      `${titled(
        release,
      )} is served as v2beta1, which knows neither force nor reset. Suspend and resume it instead.`,
      release,
    );
  requireStuckRelease(draft, release);
  if (releaseStateOf(release, draft.context) === 'frozen-uninstall')
    draft.block(
      'not-applicable',
      `${titled(release)} is frozen in an uninstall, which no retry gets past.`,
      release,
    );
  wake(draft, release);
  const stored = storedReleaseOf(draft, release);
  if (stored) notePrediction(draft, release, stored);

  const { reservable, withinReach, afterWaking } = keepData(draft);
  const kept = [...reservable, ...withinReach];
  // Flux may uninstall and install again within one attempt, and more than once.
  const whileFluxWorks = {
    reserves: true,
    notCancellable: reservable.length > 0 ? UNTIL_RESERVED : undefined,
  };
  const token = new Date(draft.context.now).toISOString();
  const ref = toRef(release);
  const outcome = waitForOutcome(release, ref);
  draft.steps.push(
    {
      verb: 'patch',
      purpose: 'wake',
      ref,
      why: `Ask Flux to reset the failure counts of ${named(
        release,
      )} and force one more attempt.`,
      patch: [
        testIdentity(release),
        // Force and reset count only where they equal the request, so all three go in one patch.
        ...setAnnotations({
          [FLUX_REQUEST]: token,
          'reconcile.fluxcd.io/forceAt': token,
          'reconcile.fluxcd.io/resetAt': token,
        }),
      ],
    },
    {
      verb: 'wait',
      ref,
      why: 'Wait until Flux confirms that it has handled the request.',
      until: { type: 'request-handled', token },
      timeoutSeconds: Math.ceil((2 * timeoutOf(release)) / SECOND) + 120,
      ...whileFluxWorks,
    },
    {
      ...outcome,
      ...whileFluxWorks,
      why: sentences(
        outcome.why,
        kept.length > 0 &&
          'Meanwhile, reserve each volume the moment that its claim goes.',
      ),
    },
    ...kept.map(reserveStep),
    ...kept.map(one => verifyBinding(one)),
    ...afterWaking,
  );
}

export const retryRelease: PlannableAction = {
  effect: 'update',
  scope: 'object',
  wording: { label: 'Retry', title: 'Retry release' },
  plan: forOneTarget(HelmRelease, plan),
};
