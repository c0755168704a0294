import type { ClusterObject } from '../../model/ClusterObject';
import { keyWithinCluster } from '../../model/Ref';
import { groupBy } from '../../model/util/collections';
import { oncePer } from '../../model/util/oncePer';
import { Application } from '../kinds/argo/Application';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { releaseIdentityOf } from '../kinds/flux/releaseIdentityOf';
import type { ClusterGraph } from './ClusterGraph';
import { inventoryOf, namesListedBy } from './inventoryOf';
import {
  argoManagerOf,
  fluxManagersOf,
  helmReleaseKeyOf,
  installationOf,
} from './tracking';

/** Links each object of a cluster to what it lists, and to those of the `roots` that deploy there which it names. */
export function managerLinker(
  graph: ClusterGraph,
  roots: readonly ClusterObject[],
): (object: ClusterObject) => void {
  const byKey = groupBy(roots, keyWithinCluster);
  const applications = groupBy(
    roots.filter(Application.is),
    ({ name }) => name,
  );
  const releases = groupBy(roots.filter(HelmRelease.is), release => {
    const { namespace, name } = releaseIdentityOf(release);
    return `${namespace}/${name}`;
  });
  // Its id is in a ConfigMap whose data we do not keep, but also on all that it has applied.
  const installationsOf = oncePer((application: Application) => {
    const ids = namesListedBy(application)
      .flatMap(ref => graph.find(ref) ?? [])
      .filter(member => argoManagerOf(member)?.name === application.name)
      .map(installationOf);
    return new Set(ids.length > 0 ? ids : [undefined]);
  });

  return object => {
    for (const ref of inventoryOf(graph, object))
      graph.link(object, 'manages', graph.find(ref));
    for (const ref of fluxManagersOf(object))
      for (const manager of byKey.get(keyWithinCluster(ref)) ?? [])
        graph.link(manager, 'manages', object);
    // A Deployment copies its annotations to its ReplicaSets, which Helm has never seen.
    const releaseKey = object.owners.length === 0 && helmReleaseKeyOf(object);
    if (releaseKey)
      graph.link(releases.get(releaseKey)?.[0], 'manages', object);

    const tracked = argoManagerOf(object);
    const matching = ((tracked && applications.get(tracked.name)) ?? []).filter(
      application =>
        application.namespace ===
          (tracked?.namespace ?? application.namespace) &&
        installationsOf(application).has(installationOf(object)),
    );
    if (matching.length === 1) graph.link(matching[0], 'manages', object);
  };
}
