import { stringifyEntityRef } from '@backstage/catalog-model';
import { NotAllowedError, NotFoundError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import type { SilenceRequest } from 'backstage-plugin-reconciliation-health-common';
import type { Request, Router } from 'express';
import { audited, type AuditEventId } from '../access/audited';
import { readHistory } from './readHistory';
import { SilenceStore } from '../database/SilenceStore';
import { getReadableEntity } from '../access/getReadableEntity';
import type { PluginContext } from '../health/PluginContext';
import { hash } from '../util/hash';
import { toSilence } from './toSilence';
import { whyNotSilence } from './whyNotSilence';

const ENTITY = '/entities/:kind/:namespace/:name';
const DEFAULT_PAGE_SIZE = 20;

export function addHistoryRoutes(router: Router, context: PluginContext): void {
  const { auditor, changes, db, health, httpAuth, userInfo } = context;
  const silences = new SilenceStore(db);

  async function authorize(request: Request, entityRef: string) {
    const credentials = await httpAuth.credentials(request, {
      allow: ['user', 'service'],
    });
    const entity = await getReadableEntity(context, entityRef, credentials);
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

  router.get(`${ENTITY}/history`, async (req, res) => {
    const entityRef = stringifyEntityRef(req.params);
    const { refusal } = await authorize(req, entityRef);
    const page = await readHistory(db, entityRef, {
      limit: Number(req.query.limit ?? DEFAULT_PAGE_SIZE),
      cursor: req.query.cursor?.toString(),
    });
    res.json({ ...page, maySilence: !refusal });
  });

  router.put(`${ENTITY}/silences`, async (req, res) => {
    const entityRef = stringifyEntityRef(req.params);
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
        return silence;
      },
    );
    res.json(made);
  });

  router.delete(`${ENTITY}/silences`, async (req, res) => {
    const entityRef = stringifyEntityRef(req.params);
    const cluster = String(req.query.cluster);
    const findingId = String(req.query.findingId);
    await changeSilence(
      'silence-end',
      req,
      { entityRef, cluster, findingId },
      () =>
        silences.remove({ entityRef, cluster, findingKey: hash(findingId) }),
    );
    res.status(204).end();
  });
}
