import type { AuditorService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import type { Request } from 'express';

const severities = {
  'plan-create': 'medium',
  'plan-preview': 'medium',
  'operation-start': 'high',
  'operation-cancel': 'high',
  'operation-read': 'low',
  'silence-create': 'medium',
  'silence-end': 'medium',
} as const;

export type AuditEventId = keyof typeof severities;

/** Refusals are audited too. `work` may add to `facts` what it learns. */
export async function audited<T>(
  auditor: AuditorService,
  about: { eventId: AuditEventId; request?: Request; meta: JsonObject },
  work: (facts: JsonObject) => Promise<T>,
): Promise<T> {
  const event = await auditor.createEvent({
    ...about,
    severityLevel: severities[about.eventId],
  });
  const meta = { ...about.meta };
  try {
    const result = await work(meta);
    await event.success({ meta });
    return result;
  } catch (cause) {
    // Only the words: some errors carry a whole plan.
    const { name, message } = toError(cause);
    await event.fail({
      error: Object.assign(new Error(message), { name }),
      meta,
    });
    throw cause;
  }
}
