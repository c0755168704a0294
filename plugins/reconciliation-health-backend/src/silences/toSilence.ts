import { InputError } from '@backstage/errors';
import type {
  Silence,
  SilenceRequest,
} from 'backstage-plugin-reconciliation-health-common';
import { MAX_SILENCE_DAYS } from 'backstage-plugin-reconciliation-health-common';
import { readFreeText } from '../util/readFreeText';

/** Checks what the request's schema cannot. */
export function toSilence(
  request: Pick<SilenceRequest, 'reason' | 'until'>,
  createdBy: string,
  now: number,
): Silence {
  const reason = readFreeText(request.reason, 'reason for the silence');
  const until = Date.parse(request.until);
  if (!(until > now))
    throw new InputError('The end date must be a time in the future.');
  if (until > now + MAX_SILENCE_DAYS * 86_400_000)
    throw new InputError(
      `The end date must be within ${MAX_SILENCE_DAYS} days.`,
    );
  return {
    reason,
    until: new Date(until).toISOString(),
    createdBy,
    createdAt: new Date(now).toISOString(),
  };
}
