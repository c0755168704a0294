import { pruneHistory } from './pruneHistory';
import type { PluginContext } from '../health/PluginContext';

export async function schedulePruning({
  db,
  scheduler,
  settings,
}: Pick<PluginContext, 'db' | 'scheduler' | 'settings'>): Promise<void> {
  await scheduler.scheduleTask({
    id: 'prune-history',
    frequency: { hours: 1 },
    timeout: { minutes: 10 },
    initialDelay: { minutes: 1 },
    fn: () => pruneHistory(db, Date.now() - settings.retentionMs),
  });
}
