import type {
  AuditorService,
  AuthService,
  HttpAuthService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import type { JsonObject } from '@backstage/types';
import { DecisionRequest } from 'backstage-plugin-reconciliation-health-common';
import type { Request } from 'express';
import type { Knex } from 'knex';
import { derive } from '../access/Visible';
import type { Settings } from '../config/Settings';
import { ApprovalDesk } from './approval/ApprovalDesk';
import { assertMayCancel } from './reading/OperationDesk';
import { auditToCsv, readAudit } from './reading/readAudit';
import { stateOf } from './store/OperationStore';
import { auditFacts } from './store/auditFacts';
import type { RetainedDataDesk } from './reading/RetainedDataDesk';
import type { Admission } from './planning/Admission';
import { credentialsOf, entityRefOf, type Routes } from '../access/Routes';
import type { ViewFilter } from '../access/ViewFilter';
import { audited, type AuditEventId } from '../access/audited';
import { type Caller, identifyCaller } from '../access/Caller';
import type { Confirmer } from './planning/Confirmer';
import type { OperationDesk } from './reading/OperationDesk';
import type { Planner } from './planning/Planner';

const DEFAULT_PAGE_SIZE = 20;

export function addActionRoutes(
  routes: Routes,
  services: {
    admission: Admission;
    approvals: ApprovalDesk;
    auditor: AuditorService;
    auth: AuthService;
    confirmer: Confirmer;
    db: Knex;
    desk: OperationDesk;
    filter: ViewFilter;
    httpAuth: HttpAuthService;
    planner: Planner;
    retainedData: RetainedDataDesk;
    settings: Settings;
    userInfo: UserInfoService;
    onOperationChange(): void;
  },
): void {
  const { admission, approvals, auditor, confirmer, desk, filter, planner } =
    services;

  async function callerOf(request: Request): Promise<Caller> {
    return identifyCaller(services, await credentialsOf(services, request));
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

  routes.add('getActionAvailability', async req => ({
    json: filter.planned(
      await admission.availability(await callerOf(req), entityRefOf(req)),
    ),
  }));

  routes.add('createPlan', async req => ({
    status: 201,
    json: await auditedAs(
      'plan-create',
      req,
      req.body,
      async (caller, facts) => {
        const made = await planner.create(caller, req.body);
        Object.assign(facts, {
          planId: made.id,
          blockers: made.blockers.map(({ code }) => code),
        });
        return filter.planned(made);
      },
    ),
  }));

  routes.add('startOperation', req =>
    auditedAs(
      'operation-start',
      req,
      { planId: req.body.planId, together: req.body.together },
      async (caller, facts) => {
        const { operation, isNew } = await confirmer.confirm(caller, req.body);
        Object.assign(facts, auditFacts(operation), {
          isRepeat: !isNew,
          state: stateOf(operation),
        });
        const json = await desk.describeStarted(caller, operation);
        return { status: isNew ? 201 : 200, json } as const;
      },
    ).finally(services.onOperationChange),
  );

  routes.add('getOperation', async req => {
    const { id } = req.params;
    return {
      json: await auditedAs(
        'operation-read',
        req,
        { operationId: id },
        caller => desk.read(caller, id),
      ),
    };
  });

  routes.add('cancelOperation', async req => {
    const { id } = req.params;
    return {
      json: await auditedAs(
        'operation-cancel',
        req,
        { operationId: id },
        async caller => {
          assertMayCancel(await desk.read(caller, id));
          await approvals.withdraw(caller, id);
          return desk.cancel(caller, id);
        },
      ).finally(services.onOperationChange),
    };
  });

  const addDecision = (
    operationId: string,
    eventId: AuditEventId,
    verb: 'approve' | 'reject' | 'start',
  ) =>
    routes.add(operationId, async req => {
      const { id } = req.params;
      const body: DecisionRequest = req.body ?? {};
      return {
        json: await auditedAs(
          eventId,
          req,
          { operationId: id, ...body },
          async (caller, facts) => {
            // First, so that nobody learns anything of an operation that they may not read.
            const { action, entityRef, startedBy, reason } = await desk.read(
              caller,
              id,
            );
            Object.assign(facts, {
              action,
              entityRef,
              startedBy,
              reason,
              by: caller.name,
            });
            await approvals[verb](caller, id, body);
            const operation = await desk.read(caller, id);
            facts.state = operation.state;
            return operation;
          },
        ).finally(services.onOperationChange),
      };
    });
  addDecision('approveOperation', 'operation-approve', 'approve');
  addDecision('rejectOperation', 'operation-reject', 'reject');
  addDecision('startApprovedOperation', 'operation-start', 'start');

  routes.add('listApprovals', async req => ({
    json: await auditedAs('operation-read', req, {}, caller =>
      desk.listApprovals(caller, pageOf(req)),
    ),
  }));

  routes.add('exportAudit', async req => {
    const query = {
      from: String(req.query.from),
      until: String(req.query.until),
    };
    const log = await auditedAs('audit-export', req, query, caller =>
      filter.audit(caller, () => readAudit(services, query)),
    );
    return req.query.format === 'csv'
      ? {
          name: 'reconciliation-health-audit.csv',
          file: derive(log, auditToCsv),
        }
      : { json: log };
  });

  routes.add('listOperations', async req => {
    const entityRef = entityRefOf(req);
    return {
      json: await auditedAs('operation-read', req, { entityRef }, caller =>
        desk.list(caller, entityRef, pageOf(req)),
      ),
    };
  });

  routes.add('listOwnOperations', async req => ({
    json: await auditedAs('operation-read', req, {}, caller =>
      desk.list(caller, undefined, pageOf(req)),
    ),
  }));

  routes.add('listRunningOperations', async req => ({
    json: await auditedAs('operation-read', req, {}, caller =>
      desk.listRunning(caller, pageOf(req)),
    ),
  }));

  routes.add('listRetainedData', async req => ({
    json: await services.retainedData.list(await callerOf(req), {
      ...pageOf(req),
      entityRef: req.query.entityRef?.toString(),
    }),
  }));
}

function pageOf({ query }: Pick<Request, 'query'>) {
  return {
    limit: Number(query.limit ?? DEFAULT_PAGE_SIZE),
    cursor: query.cursor?.toString(),
  };
}
