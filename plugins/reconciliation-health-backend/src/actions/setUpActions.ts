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
import { OperationRunner } from '../operations/OperationRunner';
import type { ChangeSignal } from '../scan/ChangeSignal';
import { ActionAccess } from './ActionAccess';
import { ActionClusters } from './ActionClusters';
import { addActionRoutes } from './addActionRoutes';
import { Confirmer } from './Confirmer';
import { OperationDesk } from './OperationDesk';
import { Planner } from './Planner';

/** Adds the routes of plans and operations, and gives the runner that carries them out. */
export function setUpActions(
  router: Router,
  services: {
    auditor: AuditorService;
    auth: AuthService;
    catalog: CatalogService;
    changes: ChangeSignal;
    db: Knex;
    httpAuth: HttpAuthService;
    logger: LoggerService;
    permissions: PermissionsService;
    settings: Settings;
    userInfo: UserInfoService;
  },
): OperationRunner {
  const context = {
    ...services,
    access: new ActionAccess(services),
    actionClusters: new ActionClusters(services.settings.actions.clusters),
  };
  const planner = new Planner(context);
  const runner = new OperationRunner(context);
  addActionRoutes(router, {
    ...context,
    planner,
    confirmer: new Confirmer({ ...context, planner }),
    desk: new OperationDesk(context),
    onOperationChange: () => runner.wake(),
  });
  return runner;
}
