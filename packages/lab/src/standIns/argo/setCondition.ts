import { timestamp } from '../../util/timestamp';
import type { ApplicationDraft } from './types';

/** Without a message, removes the condition. Any change of the wording resets its time. */
export function setCondition(
  { status }: ApplicationDraft,
  type: string,
  message?: string,
): void {
  const { conditions = [] } = status;
  if (conditions.find(one => one.type === type)?.message === message) return;
  const changed = [
    ...conditions.filter(one => one.type !== type),
    ...(message ? [{ type, message, lastTransitionTime: timestamp() }] : []),
  ].sort((a, b) => a.type.localeCompare(b.type));
  status.conditions = changed.length > 0 ? changed : undefined;
}
