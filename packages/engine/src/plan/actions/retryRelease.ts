import { readsSources, retainsVolumes } from '../../access/ActionAccess';
import { need } from '../../access/needs';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { timeoutOf } from '../../cluster/kinds/flux/remediation';
import { named, titled } from '../../cluster/kinds/named';
import { releaseStateOf } from '../../diagnose/releases/releaseStateOf';
import { toRef } from '../../model/Ref';
import { SECOND } from '../../model/util/time';
import { sentences } from '../../model/util/wording';
import { dataWhileWaking } from '../data/dataWhileWaking';
import { UNTIL_RESERVED } from '../data/reservationSteps';
import type { Draft } from '../draft/Draft';
import { forOneTarget } from '../draft/findTargets';
import { setAnnotations, testIdentity } from '../draft/jsonPatch';
import { storedReleaseOf } from '../removal/storedReleaseOf';
import { wake } from '../removal/wake';
import { FLUX_REQUEST, waitForOutcome } from '../waking/fluxSteps';
import { notePrediction } from '../waking/notePrediction';
import type { PlannableAction } from './ActionDefinition';
import { requireStuckRelease } from './releaseSteps';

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

  const { reservable, kept, afterwards } = dataWhileWaking(draft);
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
    ...afterwards,
  );
}

export const retryRelease: PlannableAction = {
  effect: 'update',
  scope: 'object',
  access: {
    sees: 'everything',
    needs: [
      ...need('patch', [HelmRelease]),
      ...readsSources,
      ...retainsVolumes,
    ],
    onCustomKinds: ['patch'],
  },
  wording: { label: 'Retry', title: 'Retry release' },
  plan: forOneTarget(HelmRelease, plan),
};
