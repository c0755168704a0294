import type { PluginContext } from '../health/PluginContext';
import { CauseReader } from './CauseReader';
import { OverviewIndex } from './OverviewIndex';
import { OverviewReader } from './OverviewReader';

/** One replica's readers, which share an index. */
export function createReaders(
  context: Pick<
    PluginContext,
    'auth' | 'catalog' | 'db' | 'filter' | 'settings' | 'userInfo'
  >,
): { overview: OverviewReader; causes: CauseReader; index: OverviewIndex } {
  const parts = {
    ...context,
    index: new OverviewIndex(context),
  };
  const overview = new OverviewReader(parts);
  return {
    index: parts.index,
    overview,
    causes: new CauseReader({ ...parts, overview }),
  };
}
