import type { ControllersConfig } from '../realControllers/ControllersProgram';
import type { StandInName } from '../standIns/standInNames';
import type { LabTools } from '../tools/provideLabTools';

export type Role = 'admin' | 'reader' | 'actor';

/** The supervisor's only argument, as JSON. */
export interface SupervisorConfig {
  dir: string;
  tools: LabTools;
  without: StandInName[];
  /** A directory of CRDs, or `false` for none at all. The default is the minimal ones. */
  crds?: string | false;
  controllers?: ControllersConfig;
  /** Go on running once the lab is ready and its starter has left. */
  keepRunning: boolean;
}

/** What the supervisor tells its starter. */
export type SupervisorMessage =
  | { type: 'progress' | 'failed'; text: string }
  | { type: 'ready' };

export type Command =
  | 'ping'
  | 'add-cluster'
  | 'restart-api-server'
  | 'start-metrics'
  | 'stop-metrics'
  | 'stop';

export interface ClusterRequest {
  name: string;
  /** Also installs the first cluster's CRDs. */
  crds?: boolean;
}

/** The content of a running lab's state file. */
export interface LabState {
  pid: number;
  url: string;
  caData: string;
  tokens: Record<Role, string>;
  controlPort: number;
  proxyUrl: string;
  gitBinary: string;
  /** What neither a stand-in nor the controllers' program plays. */
  without: StandInName[];
}
