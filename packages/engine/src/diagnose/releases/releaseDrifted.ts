import { isOnItsWayOut } from '../../cluster/health/gitops/isDecommissioning';
import { lossOf } from '../../cluster/health/gitops/lossOf';
import { driftOf } from '../../cluster/kinds/flux/driftOf';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { named, titled } from '../../cluster/kinds/named';
import { listed } from '../../model/util/wording';
import { conditionFacts } from '../rule/evidence';
import { defineRule } from '../rule/Rule';
import { releaseStateOf } from './releaseStateOf';

export const releaseDrifted = defineRule({
  id: 'release-drifted',
  kinds: [HelmRelease],
  entries: {
    'helm-release.drifted': {
      title: 'The cluster differs from the release',
      meaning:
        'The release is ready, but Flux reports `Drifted`, which it does from version 2.9 on. If drift correction is enabled, this is reported once Flux has failed to correct it for 5 minutes.',
      causes: [
        'Someone changed or deleted an object by hand.',
        'An autoscaler or a webhook sets a field that the chart sets too.',
      ],
      fix: 'Put the change into the values, list the field under `driftDetection.ignore`, or force an upgrade.',
    },
  },
  check(release, context) {
    const drift = driftOf(release, context.now);
    if (
      !drift ||
      releaseStateOf(release, context) !== 'ready' ||
      isOnItsWayOut(release, context) ||
      // The finding for what is missing tells of the drift too.
      lossOf(release, context)?.isReported
    )
      return undefined;
    const { condition, changes } = drift;
    const what = listed(changes.map(one => `${named(one)} was ${one.how}`));
    const corrects = release.spec.driftDetection?.mode === 'enabled';
    return {
      code: 'helm-release.drifted',
      severity: 'warning',
      stops: 'nothing',
      subject: release,
      summary: `${titled(release)} has drifted${what ? `: ${what}` : ''}. ${
        corrects
          ? 'Flux’s corrections do not last.'
          : 'Flux only warns, and does not correct it.'
      }`,
      evidence: conditionFacts(condition),
      advice: `Put a wanted change into the values, and list fields that a controller sets under \`driftDetection.ignore\`. ${
        corrects
          ? 'Otherwise find out what keeps changing it.'
          : 'To undo the rest, set `driftDetection.mode: enabled`.'
      }`,
      since: condition.lastTransitionTime,
    };
  },
});
