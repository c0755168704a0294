import { keepData, type KeptData } from './keepData';
import type { Draft, DraftStep } from '../draft/Draft';
import type { PlanStep } from '../draft/Plan';

/** A pause or an opt-out frees nothing, unless it stands among the steps that remove. */
function mayPrecedeRetention({ purpose, phase }: DraftStep): boolean {
  return (purpose === 'pause' || purpose === 'spare') && phase !== 'remove';
}

/**
 * Completes what an action has drafted: the data that its effects reach is retained before any other step but a pause
 * or an opt-out, and what it writes to joins its effects. No action can leave this out.
 */
export function settle(draft: Draft): KeptData {
  const { graph, steps, effects } = draft;
  const data = keepData(draft);
  const at = steps.findIndex(step => !mayPrecedeRetention(step));
  const phase: Pick<PlanStep, 'phase'> = steps.some(step => step.phase)
    ? { phase: 'retain' }
    : {};
  steps.splice(
    at < 0 ? steps.length : at,
    0,
    ...data.retain.map(step => ({ ...step, ...phase })),
  );
  draft.volumes.unshift(...data.fates);
  for (const { verb, ref } of steps) {
    const object = verb === 'patch' && graph.find(ref);
    if (object) effects.written.add(object);
  }
  return data;
}
