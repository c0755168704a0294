import type { WaitOutcome } from '../draft/Plan';

export const waiting = (detail: string): WaitOutcome => ({
  state: 'waiting',
  detail,
});
export const done = (detail: string): WaitOutcome => ({
  state: 'done',
  detail,
});
export const failed = (detail: string): WaitOutcome => ({
  state: 'failed',
  detail,
});
export const unknown = (detail: string): WaitOutcome => ({
  state: 'unknown',
  detail,
});
