import type { FluxSource } from '../../cluster/kinds/flux/FluxSource';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { timeoutOf } from '../../cluster/kinds/flux/remediation';
import { named } from '../../cluster/kinds/named';
import type { PatchOperation } from '../../model/PatchOperation';
import { type Ref, toRef } from '../../model/Ref';
import { HOUR, parseDuration, SECOND } from '../../model/util/time';
import { Draft, type DraftStep } from '../draft/Draft';
import { setAnnotations, testIdentity } from '../draft/jsonPatch';
import type { WaitStep } from '../draft/Plan';

export const FLUX_REQUEST = 'reconcile.fluxcd.io/requestedAt';

export type FluxObject = HelmRelease | Kustomization | FluxSource;

/** Beyond an attempt's own timeout: one may be running already, and another may wait for a dependency. */
const QUEUE_SECONDS = 600;

/** Allows for every retry, each with its remediation. */
export function waitForOutcome(release: HelmRelease, ref: Ref): WaitStep {
  const retries = Math.max(
    release.spec.install?.remediation?.retries ?? 0,
    release.spec.upgrade?.remediation?.retries ?? 0,
  );
  const seconds = (2 * (retries + 1) * timeoutOf(release)) / SECOND;
  return {
    verb: 'wait',
    ref,
    why: `Wait until ${named(release)} is ready, or has failed again.`,
    until: { type: 'release-settled' },
    timeoutSeconds: Math.ceil(seconds) + 600,
  };
}

function patienceWith(object: FluxObject): number {
  if (HelmRelease.is(object))
    return waitForOutcome(object, object).timeoutSeconds ?? QUEUE_SECONDS;
  const attempt =
    Kustomization.is(object) &&
    parseDuration(object.spec.timeout ?? object.spec.interval);
  return Math.ceil((2 * Math.min(attempt || 0, HOUR)) / SECOND) + QUEUE_SECONDS;
}

/** Asks Flux for a pass, in one patch with `changes`, and waits for how that ends. */
export function fluxPassSteps(
  draft: Draft,
  object: FluxObject,
  why: string,
  changes: PatchOperation[] = [],
): DraftStep[] {
  const token = new Date(draft.context.now).toISOString();
  const ref = toRef(object);
  return [
    {
      verb: 'patch',
      purpose: 'wake',
      ref,
      why,
      patch: [
        testIdentity(object),
        ...changes,
        ...setAnnotations({ [FLUX_REQUEST]: token }),
      ],
    },
    {
      verb: 'wait',
      ref,
      why: `Wait until Flux has handled that, and ${named(
        object,
      )} is ready or has failed.`,
      until: { type: 'reconciled', token },
      timeoutSeconds: patienceWith(object),
      reserves: true,
    },
  ];
}
