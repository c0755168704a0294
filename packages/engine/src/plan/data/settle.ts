import { keepData, type KeptData } from './keepData';
import type { Draft, DraftStep } from '../draft/Draft';
import type { PlanStep } from '../draft/Plan';
import { keepSecretSteps } from './keepSecrets';

/** A pause or an opt-out frees nothing, unless it stands among the steps that switch off or remove. */
function mayPrecedeRetention({ purpose, phase }: DraftStep): boolean {
  return (
    (purpose === 'pause' || purpose === 'spare') &&
    phase !== 'remove' &&
    phase !== 'trial'
  );
}

/**
 * Completes what an action has drafted: the data that its effects reach is retained, with its Secrets, before any other step but a pause
 * or an opt-out, and what it writes to joins its effects. No action can leave this out.
 */
export function settle(draft: Draft): KeptData {
  const { graph, steps, effects } = draft;
  const data = keepData(draft);
  draft.volumes.unshift(...data.fates);
  const at = steps.findIndex(step => !mayPrecedeRetention(step));
  const phase: Pick<PlanStep, 'phase'> = steps.some(step => step.phase)
    ? { phase: 'retain' }
    : {};
  steps.splice(
    at < 0 ? steps.length : at,
    0,
    ...[...data.retain, ...keepSecretSteps(draft)].map(step => ({
      ...step,
      ...phase,
    })),
  );
  for (const { verb, ref } of steps) {
    const object = verb === 'patch' && graph.find(ref);
    if (object) effects.written.add(object);
  }
  return data;
}
