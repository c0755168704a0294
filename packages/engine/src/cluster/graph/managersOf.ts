import { ClusterObject } from '../../model/ClusterObject';
import { keyWithinCluster } from '../../model/Ref';
import { oncePerPair } from '../../model/util/oncePer';
import { Application } from '../kinds/argo/Application';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { releaseIdentityOf } from '../kinds/flux/releaseIdentityOf';
import { ClusterGraph } from './ClusterGraph';
import { clustersWithObjects } from './clustersWithObjects';
import { defineIndex } from './defineIndex';
import { namesListedBy } from './inventoryOf';
import {
  argoManagerOf,
  fluxManagersOf,
  helmReleaseKeyOf,
  installationOf,
} from './tracking';
import { listedKeys } from './verifiedOwnersOf';

/** By `namespace/name` of the Helm release. */
const releasesByIdentity = defineIndex(
  release => {
    const { namespace, name } = releaseIdentityOf(release);
    return `${namespace}/${name}`;
  },
  [HelmRelease],
);

const applicationsByName = defineIndex(({ name }) => name, [Application]);

/** Its id is in a ConfigMap whose data we do not keep, but also on all that it has applied. */
const installationsOf = oncePerPair(
  (graph: ClusterGraph, application: Application) => {
    const ids = namesListedBy(application)
      .flatMap(ref => graph.find(ref) ?? [])
      .filter(member => argoManagerOf(member)?.name === application.name)
      .map(installationOf);
    return new Set(ids.length > 0 ? ids : [undefined]);
  },
);

/** The roots, in any cluster, that deploy to this one and that an object of it names. */
export function managersOf(
  graph: ClusterGraph,
  object: ClusterObject,
): ClusterObject[] {
  const deployingHere = <T extends ClusterObject>(
    among: (home: ClusterGraph) => T | readonly T[] | undefined,
  ) =>
    clustersWithObjects(graph)
      .flatMap(home => among(home) ?? [])
      .filter(root => graph.destinationOf(root) === graph);
  const managers = fluxManagersOf(object).flatMap(ref =>
    deployingHere(home => home.find(ref)),
  );

  // A Deployment copies its annotations to its ReplicaSets, which Helm has never seen.
  const releaseKey = object.owners.length === 0 && helmReleaseKeyOf(object);
  if (releaseKey)
    managers.push(
      ...deployingHere(home => releasesByIdentity(home, releaseKey)).slice(
        0,
        1,
      ),
    );

  const tracked = argoManagerOf(object);
  if (!tracked) return managers;
  const matching = deployingHere(home =>
    applicationsByName(home, tracked.name),
  ).filter(
    application =>
      application.namespace === (tracked.namespace ?? application.namespace) &&
      // A listed member is its own proof, and need not wait on its fellows.
      (listedKeys(application).has(keyWithinCluster(object)) ||
        installationsOf(graph, application).has(installationOf(object))),
  );
  return matching.length === 1 ? [...managers, ...matching] : managers;
}
