import { Secret } from '../../cluster/kinds/core/Secret';
import type { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import {
  lastActionOf,
  remediationOf,
  timeoutOf,
  workingRevisionOf,
} from '../../cluster/kinds/flux/remediation';
import { named, titled } from '../../cluster/kinds/named';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { releaseStateOf } from '../../diagnose/releases/releaseStateOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { refKey, toRef } from '../../model/Ref';
import { isDefined } from '../../model/util/collections';
import { SECOND } from '../../model/util/time';
import { listed } from '../../model/util/wording';
import { keepData } from '../data/keepData';
import { reserveStep } from '../data/retention';
import type { Draft } from '../Draft';
import { setAnnotations, testIdentity } from '../jsonPatch';
import { addToRemoval } from '../removal/addToRemoval';
import { noteHooks } from '../removal/helmHooks';
import {
  type StoredRelease,
  storedReleaseOf,
  uninstalledObjects,
} from '../removal/helmUninstall';
import {
  FLUX_REQUEST,
  requireStuckRelease,
  waitForOutcome,
  waitUntilBound,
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

/** An upgrade that succeeds deletes what the deployed revision has and the new one lacks, unless the live object says to keep it. */
function prunedByUpgrade(
  draft: Draft,
  { revisions, objects }: StoredRelease,
): ClusterObject[] {
  const deployed = revisions.find(
    ({ status }) => status === 'deployed',
  )?.secret;
  const record =
    deployed && Secret.is(deployed) ? deployed.spec.release : undefined;
  const wanted = new Set(objects.map(refKey));
  const dropped =
    record && 'objects' in record
      ? record.objects.filter(ref => !wanted.has(refKey(ref)))
      : [];
  return dropped
    .map(ref => draft.lookUp(ref))
    .filter(isDefined)
    .filter(
      ({ annotations }) => annotations['helm.sh/resource-policy'] !== 'keep',
    );
}

/** What must hold when the request is sent. The removal is what the attempt might take: guarded like any other, but not promised. */
export function guardRetry(draft: Draft, release: HelmRelease): void {
  requireStuckRelease(draft, release);
  const stored = storedReleaseOf(draft, release);
  if (!stored) return;
  noteHooks(draft, release, stored.hooks, /-(?:install|upgrade|rollback)$/);
  const pruned = prunedByUpgrade(draft, stored);
  // The old revision's pods mount such a claim until the upgrade replaces them.
  for (const claim of pruned.filter(PersistentVolumeClaim.is))
    draft.exposedClaims.add(claim);
  addToRemoval(
    draft,
    pruned.filter(object => !draft.exposedClaims.has(object)),
  );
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
      ? uninstalledObjects(draft, release, stored)
      : draft.graph.targetsOf(release, 'manages');
  addToRemoval(draft, doomed);
  draft.warn(
    'may-uninstall',
    `If this attempt fails, Flux uninstalls ${named(release)}${
      doomed.length > 0 ? `, which removes ${listed(doomed.map(named))}` : ''
    }.`,
    release,
  );
}

export function planRetryRelease(draft: Draft, release: HelmRelease): void {
  if (release.apiVersion.endsWith('/v2beta1')) {
    draft.block(
      'not-applicable',
      `${titled(
        release,
      )} is served as v2beta1, which knows neither force nor reset. Suspend and resume it instead.`,
      release,
    );
  }
  guardRetry(draft, release);
  if (releaseStateOf(release, draft.context) === 'frozen-uninstall') {
    draft.block(
      'not-applicable',
      `${titled(release)} is frozen in an uninstall, which no retry gets past.`,
      release,
    );
  }
  const data = keepData(draft);
  const token = new Date(draft.context.now).toISOString();
  const ref = toRef(release);
  draft.steps.push(
    ...data.retain,
    {
      verb: 'patch',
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
    },
    waitForOutcome(release, ref),
    ...data.reservable.map(({ volume, claim }) => reserveStep(volume, claim)),
    ...data.reservable.map(kept =>
      waitUntilBound(kept, { orNeverFreed: true }),
    ),
  );
}
