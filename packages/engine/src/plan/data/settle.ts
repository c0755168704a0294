import { keepData, type KeptData } from './keepData';
import type { Draft } from '../draft/Draft';
import type { PlanStep } from '../draft/Plan';

/**
 * Completes what an action has drafted: the data that its effects reach is retained before any other step but a pause
 * or an opt-out, and what it writes to joins its effects. No action can leave this out.
 */
export function settle(draft: Draft): KeptData {
  const { graph, steps, effects } = draft;
  const data = keepData(draft);
  const at = steps.findIndex(
    ({ purpose, phase }) =>
      (purpose !== 'pause' && purpose !== 'spare') || phase === 'remove',
  );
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
