import type { DirectOptions } from './DirectOptions';
import { loadClusterConfig } from './loadClusterConfig';

/**
 * The address that these options lead to. Sends nothing.
 * @public
 */
export async function readServerUrl(options: DirectOptions): Promise<string> {
  return 'url' in options
    ? options.url
    : (await loadClusterConfig(options)).server;
}
