import {
  type ClusterConnection,
  requestJson,
} from 'backstage-plugin-reconciliation-health-node';
import pLimit from 'p-limit';
import type { KubeObject } from 'reconciliation-health-lab';
import type { RecordedResource } from '../../snapshot/Recording';
import { pathOf } from './watchedResources';

/** The floor: each resource's items, whole. It uses a scan's page size, and as many lists at once. */
export function listEverything(
  connection: ClusterConnection,
  resources: readonly RecordedResource[],
): Promise<KubeObject[][]> {
  const inTurn = pLimit(8);
  return Promise.all(
    resources.map(resource => inTurn(() => list(connection, resource))),
  );
}

async function list(connection: ClusterConnection, resource: RecordedResource) {
  const items: KubeObject[] = [];
  let next: string | undefined = '';
  do {
    const query = new URLSearchParams({ limit: '500', continue: next });
    const page: { items: KubeObject[]; metadata: { continue?: string } } =
      await requestJson(connection, { path: `${pathOf(resource)}?${query}` });
    items.push(...page.items);
    next = page.metadata.continue;
  } while (next);
  return items;
}
