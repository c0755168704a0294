import { redact } from 'reconciliation-health-engine';

const MAX_LENGTH = 1000;

/** An error's text, fit for a log, a text column and a page. */
export function describeError(error: unknown): string {
  const { message } = (error ?? {}) as { message?: unknown };
  const text = redact(typeof message === 'string' ? message : String(error))
    .split('\0')
    .join(' ');
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
}
