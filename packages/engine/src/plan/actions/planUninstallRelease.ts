import { Namespace } from '../../cluster/kinds/core/Namespace';
import type { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { historyOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { named, titled } from '../../cluster/kinds/named';
import { storedRevisionsOf } from '../../cluster/storedRevisionsOf';
import type { ClusterObject } from '../../model/ClusterObject';
import { toRef } from '../../model/Ref';
import { HOUR, parseDuration, SECOND } from '../../model/util/time';
import { code, listed } from '../../model/util/wording';
import { keepData, reservationSteps, warnOfLostKeys } from '../data/keepData';
import type { Draft } from '../Draft';
import { hasConsent, isShielded } from '../guards/guardTouched';
import { setAnnotations, testIdentity } from '../jsonPatch';
import type { PlanStep, WaitStep } from '../Plan';
import { addToRemoval } from '../removal/addToRemoval';
import { noteHooks } from '../removal/helmHooks';
import { storedReleaseOf } from '../removal/helmUninstall';
import { waitUntilGone } from '../waitSteps';
import { recreatorOf } from './recreatorOf';
import {
  FLUX_REQUEST,
  requireStuckRelease,
  waitForOutcome,
  waitUntilBound,
} from './releaseSteps';

/** What must hold at the moment of the delete, as well as when it is planned. */
export function guardReinstall(
  draft: Draft,
  release: HelmRelease,
): ClusterObject | undefined {
  requireStuckRelease(draft, release);
  const serving = [
    ...storedRevisionsOf(draft.graph, release),
    ...historyOf(release),
  ].find(({ status }) => status === 'deployed');
  if (serving) {
    draft.block(
      'revision-serving',
      `Revision ${serving.version} of ${named(
        release,
      )} is deployed and may be serving. Fix the upgrade and retry instead.`,
      release,
    );
  }
  const home = draft.graph.get(Namespace, undefined, release.namespace);
  if (home && (home.deletionTimestamp || draft.removal.has(home))) {
    draft.block(
      'outside-inventory',
      `${titled(home)} would go, and ${named(
        release,
      )} could not be created in it again.`,
      home,
    );
  }
  noteHooks(
    draft,
    release,
    storedReleaseOf(draft, release)?.hooks ?? [],
    /-install$/,
  );
  return recreatorOf(draft, release);
}

function recreationByParent(
  draft: Draft,
  release: HelmRelease,
  parent: ClusterObject,
): PlanStep[] {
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
  if (!hasConsent(draft, parent) || isShielded(draft, parent)) {
    draft.warn(
      'parent-not-asked',
      `${titled(
        parent,
      )} is not yours to hurry, so the release stays away until its next reconcile (every ${code(
        parent.spec.interval ?? 'interval',
      )}).`,
      parent,
    );
    return [wait];
  }
  const patch = [
    testIdentity(parent),
    ...setAnnotations({
      [FLUX_REQUEST]: new Date(draft.context.now).toISOString(),
    }),
  ];
  return [
    {
      verb: 'patch',
      ref: toRef(parent),
      why: `Ask ${named(parent)} to reconcile now.`,
      patch,
    },
    wait,
  ];
}

function warnOfNeighbours(draft: Draft, release: HelmRelease): void {
  const dependants = draft.graph.sourcesOf(release, 'dependsOn');
  if (dependants.length > 0)
    draft.warn(
      'dependants',
      `${listed(
        dependants.map(titled),
      )} will wait until this release is ready again.`,
      dependants[0],
    );
  const survivors = draft.graph
    .targetsOf(release, 'manages')
    .filter(object => !draft.removal.has(object));
  if (survivors.length > 0)
    draft.warn(
      'survivors',
      `Helm leaves ${listed(
        survivors.map(named),
      )} in place. The new install may collide with what it cannot adopt.`,
      survivors[0],
    );
}

export function planUninstallRelease(draft: Draft, release: HelmRelease): void {
  addToRemoval(draft, [release]);
  const parent = guardReinstall(draft, release);

  warnOfNeighbours(draft, release);
  const data = keepData(draft);
  warnOfLostKeys(draft, data);

  const successor = toRef({ ...release, uid: undefined });
  const recreation: PlanStep[] = parent
    ? recreationByParent(draft, release, parent)
    : [
        {
          verb: 'create',
          ref: successor,
          why: `Create ${named(
            release,
          )} again from a saved copy, since no parent would.`,
        },
      ];
  draft.steps.push(
    ...data.retain,
    {
      verb: 'delete',
      ref: toRef(release),
      why: `Delete ${named(release)}, so that Flux runs a real uninstall.`,
      propagation: 'Background',
      saveCopy: !parent,
    },
    ...reservationSteps(data.reservable),
    waitUntilGone(release, draft.removal),
    ...data.afterRemoval,
    ...recreation,
    waitForOutcome(release, successor),
    ...data.reservable.map(kept => waitUntilBound(kept)),
  );
}
