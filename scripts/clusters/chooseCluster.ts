import { resolve } from 'node:path';
import { ToolsUnavailableError } from 'reconciliation-health-lab';
import { warn } from '../util/output';
import type { Scope } from '../util/Scope';
import { provideLab } from './provideLab';
import { showLab } from './showLab';
import type { ShownCluster } from './ShownCluster';
import { showOwnCluster } from './showOwnCluster';
import { showRecording } from './showRecording';

export interface ClusterChoice {
  kubeconfig?: string;
  context?: string;
  namespace?: string[];
  snapshot?: boolean;
  labDir: string;
}

/** The cluster that was asked for, else the lab, else its recording. */
export async function chooseCluster(
  scope: Scope,
  { kubeconfig, context, namespace, snapshot, labDir }: ClusterChoice,
): Promise<ShownCluster> {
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
    return showLab(await provideLab(scope, labDir));
  } catch (error) {
    if (!(error instanceof ToolsUnavailableError) || scope.isClosed)
      throw error;
    warn(
      error.message,
      'Serving a recorded snapshot of the lab instead, read-only.',
    );
    return showRecording(scope);
  }
}
