import type { KubeClient } from '../kube/KubeClient';
import type { SupervisorConfig } from '../supervisor/protocol';
import { startArgo } from './argo/startArgo';
import { startFlux } from './flux/startFlux';
import { startNodes } from './nodes/startNodes';
import { startPlatform } from './platform/startPlatform';
import { StandInContext } from './runtime/StandInContext';
import { type StandInName, standInNames } from './standInNames';
import { startVolumes } from './volumes/startVolumes';

const starters: Record<
  StandInName,
  (context: StandInContext) => Promise<void>
> = {
  nodes: startNodes,
  volumes: startVolumes,
  flux: startFlux,
  argo: startArgo,
  platform: startPlatform,
};

export async function startStandIns(
  client: KubeClient,
  { dir, tools, without }: SupervisorConfig,
): Promise<void> {
  const context = new StandInContext(client, dir, tools.helm);
  await Promise.all(
    standInNames
      .filter(name => !without.includes(name))
      .map(name => starters[name](context)),
  );
}
