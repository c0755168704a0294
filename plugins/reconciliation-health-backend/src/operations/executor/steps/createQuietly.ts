import type { RawObject } from 'backstage-plugin-reconciliation-health-node';
import type { Ref } from 'reconciliation-health-engine';
import type { RoutingClient } from '../run/RoutingClient';
import { withholdingWords } from './withholdingWords';

/** Creates a saved copy, which may hold secrets, in the cluster of `ref`. */
export function createQuietly(
  client: RoutingClient,
  ref: Ref,
  copy: RawObject,
  options?: { dryRun: boolean },
): Promise<'created' | 'exists'> {
  return withholdingWords(client.create(ref, copy, options));
}
