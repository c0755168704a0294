import { resolve } from 'node:path';
import { ToolsUnavailableError } from 'reconciliation-health-lab';
import { warn } from '../util/output';
import type { Scope } from '../util/Scope';
import { provideLab } from './provideLab';
import { provideSpoke } from './provideSpoke';
import { showLab, showLabAndSpoke } from './showLab';
import type { ShownCluster } from './ShownCluster';
import { showOwnCluster } from './showOwnCluster';
import { showRecording } from './showRecording';

export interface ClusterChoice {
  kubeconfig?: string;
  context?: string;
  namespace?: string[];
  snapshot?: boolean;
  spoke?: boolean;
  labDir: string;
}

/** The cluster that was asked for, else the lab, else its recording. */
export async function chooseCluster(
  scope: Scope,
  { kubeconfig, context, namespace, snapshot, spoke, labDir }: ClusterChoice,
): Promise<ShownCluster> {
  if (spoke && (snapshot || kubeconfig !== undefined))
    throw new Error('--spoke needs the lab, not --kubeconfig or --snapshot.');
  if (kubeconfig !== undefined) {
    if (!kubeconfig) throw new Error('--kubeconfig needs the path of a file.');
    if (snapshot) throw new Error('Choose one of --kubeconfig and --snapshot.');
    return showOwnCluster(scope, {
      kubeconfig: resolve(kubeconfig),
      context,
      namespaces: namespace,
    });
  }
  if (context || namespace)
    throw new Error('--context and --namespace need --kubeconfig.');
  if (snapshot) return showRecording(scope);
  try {
    const lab = await provideLab(scope, labDir);
    return spoke ? showLabAndSpoke(lab, await provideSpoke(lab)) : showLab(lab);
  } catch (error) {
    if (!(error instanceof ToolsUnavailableError) || scope.isClosed || spoke)
      throw error;
    warn(
      error.message,
      'Serving a recorded snapshot of the lab instead, read-only.',
    );
    return showRecording(scope);
  }
}
