import { NotAllowedError, NotFoundError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import type { SilenceRequest } from 'backstage-plugin-reconciliation-health-common';
import type { Request } from 'express';
import { audited, type AuditEventId } from '../access/audited';
import { readHistory } from './readHistory';
import { SilenceStore } from '../database/SilenceStore';
import { credentialsOf, entityRefOf, type Routes } from '../access/Routes';
import { derive } from '../access/Visible';
import type { PluginContext } from '../health/PluginContext';
import { hash } from '../util/hash';
import { toSilence } from './toSilence';
import { whyNotSilence } from './whyNotSilence';

const DEFAULT_PAGE_SIZE = 20;

export function addHistoryRoutes(routes: Routes, context: PluginContext): void {
  const { auditor, changes, db, filter, health, userInfo } = context;
  const silences = new SilenceStore(db);

  async function authorize(request: Request, entityRef: string) {
    const credentials = await credentialsOf(context, request);
    const entity = await filter.entity(credentials, entityRef);
    const refusal = await whyNotSilence(context, entity, credentials);
    return { credentials, entity, refusal };
  }

  function changeSilence<T>(
    eventId: AuditEventId,
    request: Request,
    meta: JsonObject & { entityRef: string },
    change: (access: Awaited<ReturnType<typeof authorize>>) => Promise<T>,
  ): Promise<T> {
    return audited(auditor, { eventId, request, meta }, async () => {
      const access = await authorize(request, meta.entityRef);
      if (access.refusal) throw new NotAllowedError(access.refusal);
      const result = await change(access);
      changes.publish();
      return result;
    });
  }

  routes.add('getFindingHistory', async req => {
    const entityRef = entityRefOf(req);
    const { entity, refusal } = await authorize(req, entityRef);
    const page = {
      limit: Number(req.query.limit ?? DEFAULT_PAGE_SIZE),
      cursor: req.query.cursor?.toString(),
    };
    return {
      json: await derive(entity, async () => ({
        ...(await readHistory(db, entityRef, page)),
        maySilence: !refusal,
      })),
    };
  });

  routes.add('silenceFinding', async req => {
    const entityRef = entityRefOf(req);
    const asked: SilenceRequest = req.body;
    const { cluster, findingId } = asked;
    const made = await changeSilence(
      'silence-create',
      req,
      { entityRef, ...asked },
      async ({ credentials, entity }) => {
        const { userEntityRef } = await userInfo.getUserInfo(credentials);
        const silence = toSilence(asked, userEntityRef, Date.now());
        const { findings } = await health.read(entity, credentials);
        if (!findings.some(f => f.id === findingId && f.cluster === cluster))
          throw new NotFoundError(`${entityRef} has no such open finding.`);
        const findingKey = hash(findingId);
        await silences.put({ entityRef, cluster, findingKey, silence });
        return derive(entity, () => silence);
      },
    );
    return { json: made };
  });

  routes.add('endSilence', async req => {
    const entityRef = entityRefOf(req);
    const cluster = String(req.query.cluster);
    const findingId = String(req.query.findingId);
    await changeSilence(
      'silence-end',
      req,
      { entityRef, cluster, findingId },
      () =>
        silences.remove({ entityRef, cluster, findingKey: hash(findingId) }),
    );
    return { status: 204 };
  });
}
