import type {
  AuditorService,
  AuthService,
  HttpAuthService,
  LoggerService,
  PermissionsService,
  SchedulerService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { Knex } from 'knex';
import type { ViewFilter } from '../access/ViewFilter';
import type { Settings } from '../config/Settings';
import type { HealthReader } from './HealthReader';
import type { Meters } from '../metrics/Meters';
import type { ChangeSignal } from '../clusters/ChangeSignal';

/** What the plugin hands to each group of routes. */
export interface PluginContext {
  auditor: AuditorService;
  auth: AuthService;
  catalog: CatalogService;
  changes: ChangeSignal;
  db: Knex;
  filter: ViewFilter;
  health: HealthReader;
  httpAuth: HttpAuthService;
  logger: LoggerService;
  meters: Meters;
  permissions: PermissionsService;
  scheduler: SchedulerService;
  settings: Settings;
  userInfo: UserInfoService;
}
