import type { KubeClient } from '../kube/KubeClient';
import type { SupervisorConfig } from '../supervisor/protocol';
import { startNodes } from './nodes/startNodes';
import { StandInContext } from './runtime/StandInContext';
import { startVolumes } from './volumes/startVolumes';

const starters = {
  nodes: startNodes,
  volumes: startVolumes,
};

export async function startStandIns(client: KubeClient, { dir, tools, without }: SupervisorConfig): Promise<void> {
  const context = new StandInContext(client, dir, tools.helm);
  const wanted = Object.entries(starters).filter(([name]) => !without.some(left => left === name));
  await Promise.all(wanted.map(([, start]) => start(context)));
}
