import { settle } from '../data/settle';
import { Draft } from '../draft/Draft';
import { guard } from './guard';

/** Whether a step that the plan can do without would pass. `note` notes its effects in a draft of its own. */
export function passesGuard(
  draft: Draft,
  note: (trial: Draft) => void,
): boolean {
  const trial = draft.fork();
  note(trial);
  settle(trial);
  return trial.verdict(guard(trial)).blockers.length === 0;
}
