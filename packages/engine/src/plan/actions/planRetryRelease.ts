import type { HelmRelease } from '../../kinds/flux';
import { toRef } from '../../model/Ref';
import {
  timeoutOf,
  remediationOf,
  workingRevisionOf,
} from '../../release/remediation';
import { releaseStateOf } from '../../release/summarizeRelease';
import { SECOND } from '../../util/time';
import { listed, named, titled } from '../../util/wording';
import { keepData } from '../data/keepData';
import { reserveStep } from '../data/retention';
import type { Draft } from '../Draft';
import { setAnnotations, testIdentity } from '../jsonPatch';
import { addToRemoval } from '../removal/addToRemoval';
import {
  noteHooks,
  storedReleaseOf,
  uninstalledObjects,
} from '../removal/helmUninstall';
import {
  FLUX_REQUEST,
  requireStuckRelease,
  waitForOutcome,
} from './releaseSteps';

/** A failed install is always remediated by an uninstall, and a release that never worked may be installed afresh. */
export function couldBeUninstalled(release: HelmRelease): boolean {
  return (
    remediationOf(release, 'upgrade') === 'uninstall' ||
    (remediationOf(release, 'install') === 'uninstall' &&
      !workingRevisionOf(release))
  );
}

/** The removal is only what a failure would take: it is guarded like any other, but the plan does not promise it. */
export function addPossibleUninstall(draft: Draft, release: HelmRelease): void {
  const stored = storedReleaseOf(draft, release);
  if (!stored) return;
  noteHooks(draft, release, stored.hooks, /-(?:install|upgrade|rollback)$/);
  if (!couldBeUninstalled(release)) return;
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
  requireStuckRelease(draft, release);
  if (release.apiVersion.endsWith('/v2beta1')) {
    draft.block(
      'not-applicable',
      `${titled(
        release,
      )} is served as v2beta1, which knows neither force nor reset. Suspend and resume it instead.`,
      release,
    );
  }
  addPossibleUninstall(draft, release);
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
  );
}
