import type { KubeClient } from '../kube/KubeClient';
import type { SupervisorConfig } from '../supervisor/protocol';

export async function startStandIns(_client: KubeClient, _config: SupervisorConfig): Promise<void> {}
