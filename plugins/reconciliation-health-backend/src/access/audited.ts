import type {
  AuditorService,
  BackstageCredentials,
  HttpAuthService,
} from '@backstage/backend-plugin-api';
import { isError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import type { Request } from 'express';
import type { ChangeSignal } from '../clusters/ChangeSignal';
import { credentialsOf } from './Routes';

const severities = {
  'plan-create': 'medium',
  'plan-preview': 'medium',
  'operation-start': 'high',
  'operation-cancel': 'high',
  'operation-approve': 'high',
  'operation-reject': 'high',
  'operation-read': 'low',
  'audit-export': 'medium',
  'logs-read': 'medium',
  'events-read': 'low',
  'silence-create': 'medium',
  'silence-end': 'medium',
  'incident-acknowledge': 'medium',
  'incident-withdraw': 'medium',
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
    const { name, message } = isError(cause) ? cause : new Error(`${cause}`);
    await event.fail({
      error: Object.assign(new Error(message), { name }),
      meta,
    });
    throw cause;
  }
}

/** Runs a user's change to what pages show: it is audited, and open pages ask again. */
export function auditedChange(services: {
  auditor: AuditorService;
  changes: Pick<ChangeSignal, 'publish'>;
  httpAuth: HttpAuthService;
}) {
  return <T>(
    eventId: AuditEventId,
    request: Request,
    meta: JsonObject,
    change: (
      credentials: BackstageCredentials,
      facts: JsonObject,
    ) => Promise<T>,
  ): Promise<T> =>
    audited(services.auditor, { eventId, request, meta }, async facts => {
      const result = await change(
        await credentialsOf(services, request),
        facts,
      );
      services.changes.publish();
      return result;
    });
}
