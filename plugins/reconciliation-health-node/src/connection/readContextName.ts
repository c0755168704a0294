import { loadClusterConfig } from './loadClusterConfig';

/**
 * The context that these options lead to, which is the file's current one unless they name another. Sends nothing.
 * @public
 */
export async function readContextName(options: {
  kubeconfig: string;
  context?: string;
}): Promise<string> {
  return (await loadClusterConfig(options)).kubeConfig.getCurrentContext();
}
