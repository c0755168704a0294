import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  connectDirectly,
  readSnapshot,
} from 'backstage-plugin-reconciliation-health-node';
import { dump } from 'js-yaml';
import { isHelmRecordsGap } from 'reconciliation-health-engine';
import { inRepository } from '../util/inRepository';
import { progress, warn } from '../util/output';
import type { Scope } from '../util/Scope';
import { type ComponentMetadata, componentsIn } from './componentsIn';
import type { ShownCluster } from './ShownCluster';

export interface OwnCluster {
  kubeconfig: string;
  context?: string;
  namespaces?: string[];
}

const componentsToList = 8;

/** Reads the user's cluster, and makes up a catalog of what it holds. */
export async function showOwnCluster(
  scope: Scope,
  cluster: OwnCluster,
): Promise<ShownCluster> {
  const { kubeconfig, context, namespaces } = cluster;
  progress(`Reading the cluster of ${kubeconfig}`);
  const connection = await connectDirectly({ kubeconfig, context });
  const { objects, coverage } = await readSnapshot(connection, {
    namespaces,
  }).finally(() => connection.close());

  const components = componentsIn(objects);
  const unread = coverage
    .filter(({ reason, notServed }) => reason && !notServed)
    // Reading these is optional, and the pages say where it matters.
    .filter(kind => !isHelmRecordsGap(kind))
    .map(({ kind }) => kind);
  if (unread.length > 0) {
    warn(
      `Could not read: ${unread.join(', ')}.`,
      'If your access is limited to some namespaces, name them with --namespace.',
    );
  }
  if (components.length === 0)
    throw new Error(
      'Found no workloads in that cluster, so there is nothing to show.',
    );

  const entitiesFile = join(
    scope.temporaryDirectory('catalog'),
    'entities.yaml',
  );
  writeFileSync(entitiesFile, components.map(toEntityYaml).join('---\n'));
  return {
    config: {
      organization: { name: 'Your cluster' },
      catalog: {
        locations: [
          inRepository('examples/org.yaml'),
          inRepository('examples/templates/decommission.yaml'),
          entitiesFile,
        ].map(target => ({ type: 'file', target })),
      },
      reconciliationHealth: {
        clusters: [{ name: context ?? 'your-cluster', ...cluster }],
      },
    },
    components: components.slice(0, componentsToList).map(({ name }) => name),
    description: `It shows your cluster, read-only. Components made from what it holds: ${components.length}.`,
  };
}

function toEntityYaml(metadata: ComponentMetadata): string {
  const spec = { type: 'service', lifecycle: 'unknown', owner: 'team-a' };
  return dump({
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata,
    spec,
  });
}
