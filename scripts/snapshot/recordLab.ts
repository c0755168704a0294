import {
  type ClusterConnection,
  ClusterRequestError,
  connectDirectly,
  requestJson,
} from 'backstage-plugin-reconciliation-health-node';
import type { KubeObject, Lab } from 'reconciliation-health-lab';
import {
  type ApiResource,
  apiPath,
  type RecordedResource,
  type Recording,
} from './Recording';

interface ApiGroup {
  name: string;
  versions: { groupVersion: string }[];
}

// The first repeats the core group's events, and the second changes by the second.
const skippedGroups = ['events.k8s.io', 'metrics.k8s.io'];

// Bulky, or where certificates, configuration and the recording machine's name are kept.
const droppedFields = new Set([
  'managedFields',
  'openAPIV3Schema',
  'caBundle',
  'reportingInstance',
  'kubectl.kubernetes.io/last-applied-configuration',
]);

/** Records what the lab's reader can list, each kind in its preferred version. */
export async function recordLab(lab: Lab): Promise<Recording> {
  const connection = await connectDirectly({
    kubeconfig: lab.kubeconfig('reader'),
  });
  const { groups } = await requestJson<{ groups: ApiGroup[] }>(connection, {
    path: '/apis',
  });
  const versionsByGroup = groups
    .filter(group => !skippedGroups.includes(group.name))
    .map(group => group.versions.map(version => version.groupVersion));

  const resources: RecordedResource[] = [];
  const objects: KubeObject[] = [];
  for (const groupVersions of [['v1'], ...versionsByGroup]) {
    const seen = new Set<string>();
    for (const groupVersion of groupVersions) {
      const path = apiPath(groupVersion);
      const served = await requestJson<{ resources: ApiResource[] }>(
        connection,
        { path },
      );
      for (const { name, kind, namespaced, verbs } of served.resources) {
        if (!verbs.includes('list') || seen.has(name)) continue;
        seen.add(name);
        const items =
          kind === 'Secret'
            ? undefined
            : await listIfAllowed(connection, `${path}/${name}`);
        resources.push({
          groupVersion,
          name,
          kind,
          namespaced,
          ...(!items && { forbidden: true }),
        });
        objects.push(
          ...(items ?? []).map(item =>
            compact({ ...item, apiVersion: groupVersion, kind }, lab),
          ),
        );
      }
    }
  }
  connection.close();
  return { recordedAt: new Date().toISOString(), resources, objects };
}

function compact(object: KubeObject, lab: Lab): KubeObject {
  const { data, binaryData, ...withoutData } = object;
  const text = JSON.stringify(withoutData, (key, value) =>
    droppedFields.has(key) ? undefined : value,
  );
  return JSON.parse(text.replaceAll(lab.dir, '/lab'));
}

async function listIfAllowed(
  connection: ClusterConnection,
  path: string,
): Promise<KubeObject[] | undefined> {
  try {
    return (await requestJson<{ items: KubeObject[] }>(connection, { path }))
      .items;
  } catch (error) {
    if (error instanceof ClusterRequestError && error.status === 403)
      return undefined;
    throw error;
  }
}
