import type {
  ClusterClient,
  RawObject,
} from 'backstage-plugin-reconciliation-health-node';
import { withholdingWords } from './withholdingWords';

/** Creates a saved copy, which may hold secrets. */
export function createQuietly(
  client: ClusterClient,
  copy: RawObject,
  options?: { dryRun: boolean },
): Promise<'created' | 'exists'> {
  return withholdingWords(client.create(copy, options));
}
