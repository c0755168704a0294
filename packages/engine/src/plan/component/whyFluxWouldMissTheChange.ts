import { lastFailedAttemptOf } from '../../cluster/kinds/flux/attempts';
import { isMidAttempt } from '../../cluster/kinds/flux/fluxHealth';
import { isFluxSource } from '../../cluster/kinds/flux/FluxSource';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { sourceOf } from '../../cluster/kinds/flux/sourceOf';
import { named } from '../../cluster/kinds/named';
import { conditionOf, falseCondition } from '../../model/util/conditions';
import { code, excerpt } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';
import type { FluxRoot } from '../removal/fluxAccess';

/** A Kustomization checks health after it has pruned. */
const AFTER_PRUNING = ['HealthCheckFailed', 'HealthCheckCanceled'];

function whySourceIsStuck(
  draft: Draft,
  parent: Kustomization,
): string | undefined {
  const name = sourceOf(parent);
  const ref = name && draft.graph.of(parent).refTo(name);
  if (!ref || !draft.wishRead(ref, ref.namespace)) return undefined;
  const source = draft.graph.find(ref);
  if (!source)
    return draft.graph.isFromFile
      ? undefined
      : `its source, ${named(ref)}, does not exist`;
  if (!isFluxSource(source)) return undefined;
  const { suspend, ref: { commit, digest, tag } = {} } = source.spec;
  const failure = falseCondition(source, 'Ready');
  // A registry's tag may well move.
  const pin =
    commit ?? digest ?? (source.kind === 'GitRepository' ? tag : undefined);
  const why =
    (suspend && 'is suspended') ||
    (pin && `is pinned to ${code(pin)}`) ||
    (failure &&
      `cannot be fetched: ${excerpt(
        failure.message ?? 'Flux gives no reason',
      )}`);
  return why ? `its source, ${named(source)}, ${why}` : undefined;
}

/**
 * Why a change in Git would not take a member out of this parent, as things stand. A Kustomization that does not prune
 * is no obstacle: it drops the member from its inventory all the same, and the operation deletes it.
 */
export function whyFluxWouldMissTheChange(
  draft: Draft,
  parent: FluxRoot,
): string | undefined {
  if (parent.spec.suspend) return 'it is suspended';
  const isRetrying =
    Kustomization.is(parent) && isMidAttempt(conditionOf(parent, 'Ready'));
  const ready = isRetrying
    ? lastFailedAttemptOf(parent)
    : falseCondition(parent, 'Ready');
  const failure =
    ready && !AFTER_PRUNING.includes(ready.reason ?? '')
      ? `it is failing: ${excerpt(
          ready.message ?? ready.reason ?? 'Flux gives no reason',
        )}`
      : undefined;
  return (
    (Kustomization.is(parent) ? whySourceIsStuck(draft, parent) : undefined) ??
    failure
  );
}
