import { startArgo } from './argo/startArgo';
import { startFlux } from './startFlux';
import type { MetricsServer } from './metrics/MetricsServer';
import { startNodes } from './nodes/startNodes';
import { startPlatform } from './platform/startPlatform';
import type { StandInContext } from './runtime/StandInContext';
import { type StandInName, standInNames } from './standInNames';
import { startVolumes } from './volumes/startVolumes';

export async function startStandIns(
  context: StandInContext,
  metrics: MetricsServer,
  without: StandInName[],
): Promise<void> {
  const starters: Record<
    StandInName,
    (context: StandInContext) => Promise<void>
  > = {
    nodes: startNodes,
    volumes: startVolumes,
    metrics: () => metrics.start(),
    flux: startFlux,
    argo: startArgo,
    platform: startPlatform,
  };
  await Promise.all(
    standInNames
      .filter(name => !without.includes(name))
      .map(name => starters[name](context)),
  );
}
