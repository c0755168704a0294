import type {
  AuditorService,
  AuthService,
  HttpAuthService,
  LoggerService,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { Router } from 'express';
import type { Knex } from 'knex';
import type { Settings } from '../config/Settings';
import type { HealthReader } from '../health/HealthReader';
import { OperationRunner } from '../operations/OperationRunner';
import { RetainedDataDesk } from '../retained/RetainedDataDesk';
import type { ChangeSignal } from '../scan/ChangeSignal';
import { Unregistrar } from '../unregister/Unregistrar';
import { ActionAccess } from './ActionAccess';
import type { ActionClusters } from './ActionClusters';
import { addActionRoutes } from './addActionRoutes';
import { Admission } from './Admission';
import { Confirmer } from './Confirmer';
import { OperationDesk } from './OperationDesk';
import { Planner } from './Planner';

/** Adds the routes of plans and operations, and gives the runner that carries them out. */
export function setUpActions(
  router: Router,
  services: {
    actionClusters: ActionClusters;
    auditor: AuditorService;
    auth: AuthService;
    catalog: CatalogService;
    changes: ChangeSignal;
    db: Knex;
    health: HealthReader;
    httpAuth: HttpAuthService;
    logger: LoggerService;
    permissions: PermissionsService;
    settings: Settings;
    userInfo: UserInfoService;
  },
): OperationRunner {
  const access = new ActionAccess(services);
  const unregistrar = new Unregistrar(services);
  const context = {
    ...services,
    access,
    admission: new Admission({ ...services, access, unregistrar }),
  };
  const planner = new Planner(context);
  const runner = new OperationRunner(context);
  addActionRoutes(router, {
    ...context,
    planner,
    confirmer: new Confirmer({ ...context, planner }),
    desk: new OperationDesk(context),
    retainedData: new RetainedDataDesk(context),
    onOperationChange: () => runner.wake(),
  });
  return runner;
}
