import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from './messageOf';

export type Falsy = false | undefined | null | 0 | '';

/** Polls until `check` gives something truthy, and returns that. A check that throws is tried again. */
export async function waitFor<T>(
  description: string,
  check: () => Promise<T | Falsy> | T | Falsy,
  timeoutMs = 60_000,
): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (let pause = 50; ; pause = Math.min(pause * 1.5, 400)) {
    let lastError = '';
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      lastError = `: ${messageOf(error)}`;
    }
    if (Date.now() >= deadline) {
      throw new Error(
        `Timed out after ${
          timeoutMs / 1000
        }s waiting for ${description}${lastError}`,
      );
    }
    await sleep(pause);
  }
}
