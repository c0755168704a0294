import { LoggerService, SchedulerService } from '@backstage/backend-plugin-api';
import { describeError } from '../util/describeError';
import { CatalogSync, CatalogSyncOptions } from './CatalogSync';

/** One replica lists the whole catalog each minute. In between, each looks for new entities. */
export async function scheduleCatalogSync(
  options: CatalogSyncOptions & {
    logger: LoggerService;
    scheduler: SchedulerService;
  },
): Promise<void> {
  const { logger, scheduler } = options;
  const sync = new CatalogSync(options);
  const timeout = { minutes: 5 };
  await scheduler.scheduleTask({
    id: 'sync-entities',
    frequency: { minutes: 1 },
    timeout,
    fn: () =>
      sync
        .syncAll()
        .catch(error =>
          logger.warn(
            `Keeping the last known entities: ${describeError(error)}`,
          ),
        ),
  });
  await scheduler.scheduleTask({
    id: 'find-new-entities',
    scope: 'local',
    frequency: { seconds: 4 },
    initialDelay: { seconds: 4 },
    timeout,
    // The whole listing warns of a catalog that does not answer.
    fn: () =>
      sync
        .syncNew()
        .catch(error =>
          logger.debug(
            `Could not look for new entities: ${describeError(error)}`,
          ),
        ),
  });
}
