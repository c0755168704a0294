import type {
  AuditorService,
  AuthService,
  HttpAuthService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { stringifyEntityRef } from '@backstage/catalog-model';
import type { JsonObject } from '@backstage/types';
import type { Request, Router } from 'express';
import type { Settings } from '../config/Settings';
import { auditFacts } from './store/auditFacts';
import { describeOperation } from './reading/describeOperation';
import type { RetainedDataDesk } from './reading/RetainedDataDesk';
import type { Admission } from './planning/Admission';
import { answerConflict } from './answerConflict';
import { audited, type AuditEventId } from '../access/audited';
import { type Caller, identifyCaller } from '../access/Caller';
import type { Confirmer } from './planning/Confirmer';
import type { OperationDesk } from './reading/OperationDesk';
import type { Planner } from './planning/Planner';

const DEFAULT_PAGE_SIZE = 20;

export function addActionRoutes(
  router: Router,
  services: {
    admission: Admission;
    auditor: AuditorService;
    auth: AuthService;
    confirmer: Confirmer;
    desk: OperationDesk;
    httpAuth: HttpAuthService;
    planner: Planner;
    retainedData: RetainedDataDesk;
    settings: Settings;
    userInfo: UserInfoService;
    onOperationChange(): void;
  },
): void {
  const { auditor, confirmer, desk, httpAuth, planner } = services;

  async function callerOf(request: Request): Promise<Caller> {
    return identifyCaller(
      services,
      await httpAuth.credentials(request, { allow: ['user', 'service'] }),
    );
  }

  function auditedAs<T>(
    eventId: AuditEventId,
    request: Request,
    meta: JsonObject,
    work: (caller: Caller, facts: JsonObject) => Promise<T>,
  ): Promise<T> {
    return audited(auditor, { eventId, request, meta }, async facts =>
      work(await callerOf(request), facts),
    );
  }

  router.get('/entities/:kind/:namespace/:name/actions', async (req, res) => {
    res.json(
      await services.admission.availability(
        await callerOf(req),
        stringifyEntityRef(req.params),
      ),
    );
  });

  router.post('/plans', async (req, res) => {
    const plan = await auditedAs(
      'plan-create',
      req,
      req.body,
      async (caller, facts) => {
        const made = await planner.create(caller, req.body);
        Object.assign(facts, {
          planId: made.id,
          blockers: made.blockers.map(({ code }) => code),
        });
        return made;
      },
    );
    res.status(201).json(plan);
  });

  router.post('/operations', async (req, res) => {
    const { operation, isNew } = await auditedAs(
      'operation-start',
      req,
      { planId: req.body.planId },
      async (caller, facts) => {
        const started = await confirmer.confirm(caller, req.body);
        Object.assign(facts, auditFacts(started.operation), {
          isRepeat: !started.isNew,
        });
        return started;
      },
    ).finally(services.onOperationChange);
    res.status(isNew ? 201 : 200).json(describeOperation(operation));
  });

  router.get('/operations/:id', async (req, res) => {
    const { id } = req.params;
    res.json(
      describeOperation(
        await auditedAs('operation-read', req, { operationId: id }, caller =>
          desk.read(caller, id),
        ),
      ),
    );
  });

  router.post('/operations/:id/cancel', async (req, res) => {
    const { id } = req.params;
    const operation = await auditedAs(
      'operation-cancel',
      req,
      { operationId: id },
      caller => desk.cancel(caller, id),
    );
    services.onOperationChange();
    res.json(describeOperation(operation));
  });

  router.get(
    '/entities/:kind/:namespace/:name/operations',
    async (req, res) => {
      const entityRef = stringifyEntityRef(req.params);
      res.json(
        await auditedAs('operation-read', req, { entityRef }, caller =>
          desk.list(caller, entityRef, pageOf(req)),
        ),
      );
    },
  );

  router.get('/operations', async (req, res) => {
    res.json(
      await auditedAs('operation-read', req, {}, caller =>
        desk.list(caller, undefined, pageOf(req)),
      ),
    );
  });

  router.get('/overview/operations', async (req, res) => {
    res.json(
      await auditedAs('operation-read', req, {}, caller =>
        desk.listRunning(caller, pageOf(req)),
      ),
    );
  });

  router.get('/retained-data', async (req, res) => {
    res.json(
      await services.retainedData.list(await callerOf(req), {
        ...pageOf(req),
        entityRef: req.query.entityRef?.toString(),
      }),
    );
  });

  router.use(answerConflict);
}

function pageOf({ query }: Pick<Request, 'query'>) {
  return {
    limit: Number(query.limit ?? DEFAULT_PAGE_SIZE),
    cursor: query.cursor?.toString(),
  };
}
