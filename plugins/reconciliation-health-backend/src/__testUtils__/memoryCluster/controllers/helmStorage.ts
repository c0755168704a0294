import type { Chart, MemoryCluster } from '../MemoryCluster';
import { annotationOf, inNamespace, labelled, manifest } from '../objects';

const SEPARATOR = '\n---\n';

export interface Revision extends Chart {
  secret: any;
  version: number;
  status: string;
}

export const eventsOf = (hook): string[] =>
  annotationOf(hook, 'helm.sh/hook').split(',');

/** Newest first. */
export function revisionsOf(cluster: MemoryCluster, { metadata }): Revision[] {
  return cluster
    .list('Secret', metadata.namespace)
    .filter(secret => secret.metadata.labels?.name === metadata.name)
    .map(secret => {
      const record = JSON.parse(atob(atob(secret.data.release)));
      return {
        secret,
        version: record.version,
        status: secret.metadata.labels.status,
        objects: record.manifest
          .split(SEPARATOR)
          .filter(Boolean)
          .map(JSON.parse),
        hooks: record.hooks.map(hook => JSON.parse(hook.manifest)),
      };
    })
    .sort((a, b) => b.version - a.version);
}

export function storeRevision(
  cluster: MemoryCluster,
  release,
  { objects, hooks = [] }: Chart,
  status: string,
) {
  const { name, namespace } = release.metadata;
  const version = (revisionsOf(cluster, release)[0]?.version ?? 0) + 1;
  const record = {
    name,
    namespace,
    version,
    info: { status },
    manifest: objects.map(object => JSON.stringify(object)).join(SEPARATOR),
    hooks: hooks.map(hook => ({
      kind: hook.kind,
      name: hook.metadata.name,
      events: eventsOf(hook),
      manifest: JSON.stringify(hook),
    })),
  };
  cluster.create(
    manifest(
      'Secret',
      `sh.helm.release.v1.${name}.v${version}`,
      inNamespace(namespace),
    ),
    labelled({ owner: 'helm', name, version: `${version}`, status }),
    {
      type: 'helm.sh/release.v1',
      data: { release: btoa(btoa(JSON.stringify(record))) },
    },
  );
}

export function markRevision(
  cluster: MemoryCluster,
  { secret }: Revision,
  status: string,
) {
  const record = {
    ...JSON.parse(atob(atob(secret.data.release))),
    info: { status },
  };
  cluster.update(secret, labelled({ status }), {
    data: { release: btoa(btoa(JSON.stringify(record))) },
  });
}
