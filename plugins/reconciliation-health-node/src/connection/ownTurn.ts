import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';

const inTurn = pLimit(1);

/**
 * Await it before work that blocks. It resolves in a turn of the event loop that no other caller shares, so that the
 * pages of many lists, arriving together, do not add up to one long stall.
 */
export function ownTurn(): Promise<void> {
  return inTurn(() => setImmediate());
}
