import { commitOf, namedCommit } from '../../cluster/changes/commitOf';
import { classifyRelease } from '../../cluster/kinds/flux/classifyRelease';
import { fluxFailureOf, fluxHealth } from '../../cluster/kinds/flux/fluxHealth';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { named, titled } from '../../cluster/kinds/named';
import { conditionOf } from '../../model/util/conditions';
import { excerpt } from '../../model/util/wording';
import type { WaitOutcome } from '../draft/Plan';
import { FLUX_REQUEST, type FluxObject } from '../waking/fluxSteps';
import { done, failed, unknown, waiting } from './outcomes';

export function releaseOutcome(
  release: HelmRelease,
  now: number,
  again = ' again',
): WaitOutcome {
  const state = classifyRelease(release, now);
  const ready = conditionOf(release, 'Ready');
  const words = ready?.message
    ? ` Flux says ${excerpt(ready.message, 300)}.`
    : '';
  if (state === 'ready') return done(`${titled(release)} is ready.`);
  if (
    ['progressing', 'source-not-ready', 'dependency-not-ready'].includes(
      state,
    ) ||
    ready?.status === 'Unknown'
  ) {
    return waiting(`Flux is working on ${named(release)}.${words}`);
  }
  if (state === 'suspended' || state === 'uninstalling')
    return unknown(
      `${titled(release)} is now ${state}, so there will be no outcome.`,
    );
  // With retries left the next attempt may succeed; a release that retries for ever has had its answer.
  const retries = [release.spec.install, release.spec.upgrade].map(
    action => action?.remediation?.retries ?? 0,
  );
  const hasFiniteRetries =
    (state === 'retrying' || state === 'rolled-back') &&
    retries.some(count => count > 0);
  return hasFiniteRetries
    ? waiting(`An attempt failed, and Flux will try again.${words}`)
    : failed(`${titled(release)} has failed${again}.${words}`);
}

/** For a request that set `requestedAt` to `token`. A later request that was handled answers ours too. */
export function reconcileOutcome(
  object: FluxObject,
  token: string,
  now: number,
): WaitOutcome {
  const { lastHandledReconcileAt: handled } = object.status;
  const requested = object.annotations[FLUX_REQUEST];
  if (object.spec.suspend)
    return failed(
      `Something has suspended ${named(object)}. If Git does, resume it there.`,
    );
  if (!handled || (handled !== token && handled !== requested))
    return waiting('Flux has not handled the request yet.');
  if (HelmRelease.is(object)) return releaseOutcome(object, now, '');

  const failure = fluxFailureOf(object);
  if (failure)
    return failed(
      `${titled(object)} has failed: ${excerpt(
        failure.message ?? failure.reason ?? 'Flux gives no reason',
        300,
      )}.`,
    );
  if (fluxHealth(object) !== 'healthy') {
    const words = conditionOf(object, 'Ready')?.message;
    return waiting(
      `Flux is working on ${named(object)}${
        words ? `: ${excerpt(words)}` : ''
      }.`,
    );
  }
  const commit = commitOf(
    Kustomization.is(object)
      ? object.status.lastAppliedRevision
      : object.status.artifact?.revision,
    undefined,
  );
  return done(
    commit
      ? `${titled(object)} has ${
          Kustomization.is(object) ? 'applied' : 'fetched'
        } ${namedCommit(commit)}.`
      : `${titled(object)} is ready.`,
  );
}
