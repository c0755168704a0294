import {
  type ClusterConnection,
  requestJson,
} from 'backstage-plugin-reconciliation-health-node';
import { groupOf, watchedKinds } from 'reconciliation-health-engine';
import {
  type ApiResource,
  apiPath,
  type RecordedResource,
} from '../../snapshot/Recording';

/** Where a cluster serves the kinds that a scan reads. */
export async function watchedResources(
  connection: ClusterConnection,
): Promise<RecordedResource[]> {
  const { groups } = await requestJson<{
    groups: { preferredVersion: { groupVersion: string } }[];
  }>(connection, { path: '/apis' });
  const versions = groups.map(group => group.preferredVersion.groupVersion);

  const found: RecordedResource[] = [];
  for (const groupVersion of ['v1', ...versions]) {
    const { resources } = await requestJson<{ resources: ApiResource[] }>(
      connection,
      { path: apiPath(groupVersion) },
    );
    for (const { name, kind, namespaced } of resources) {
      const isWatched = watchedKinds.some(
        one => one.kind === kind && one.group === groupOf(groupVersion),
      );
      if (isWatched && !name.includes('/'))
        found.push({ groupVersion, name, kind, namespaced });
    }
  }
  return found;
}

export function pathOf({ groupVersion, name }: RecordedResource): string {
  return `${apiPath(groupVersion)}/${name}`;
}
