import type { ClusterObject } from '../model/ClusterObject';
import { unique } from '../model/util/collections';
import { oncePer, oncePerName } from '../model/util/oncePer';
import { code } from '../model/util/wording';
import type { ClusterGraph } from './graph/ClusterGraph';
import { clustersWithObjects } from './graph/clustersWithObjects';
import { defineIndex } from './graph/defineIndex';
import { argoManagerOf, fluxManagersOf } from './graph/tracking';
import type { ReadableRecord } from './kinds/core/helmRecord';
import { helmRecords, isHelmRecord, Secret } from './kinds/core/Secret';
import { HelmRelease } from './kinds/flux/HelmRelease';
import { releaseIdentityOf } from './kinds/flux/releaseIdentityOf';
import { isWorkload } from './kinds/workloads/workloadKinds';
import { type StoredRevision, toRevisions } from './storedRevisionsOf';

/** A release that someone installed by running Helm. No object stands for it: there are only its records and its marks. */
export interface PlainRelease {
  name: string;
  namespace: string;
  /** As on its objects. */
  cluster?: string;
  /** Newest first. Empty where there are none, or they were not read. */
  revisions: StoredRevision[];
  /** What says that it belongs to the release, and has no owner. Anyone can say so: only a record proves it. */
  objects: ClusterObject[];
}

/** `namespace/name` of the release that an object names, or is a record of. */
function releaseKeyOf(object: ClusterObject): string | undefined {
  const { annotations, labels } = object;
  const [namespace, name] = isHelmRecord(object)
    ? [object.namespace, labels.name]
    : [
        annotations['meta.helm.sh/release-namespace'],
        annotations['meta.helm.sh/release-name'],
      ];
  return namespace && name && `${namespace}/${name}`;
}

export function hasGitOpsManager(
  graph: ClusterGraph,
  object: ClusterObject,
): boolean {
  return (
    graph.sourcesOf(object, 'manages').length > 0 ||
    fluxManagersOf(object).length > 0 ||
    argoManagerOf(object) !== undefined ||
    'argocd.argoproj.io/instance' in object.labels ||
    Boolean(object.isAppliedByArgo)
  );
}

/** Flux may keep a release's records in another namespace than its objects. */
const fluxReleasesByKey = defineIndex(
  release => {
    const { name, namespace, storageNamespace } = releaseIdentityOf(release);
    return [`${namespace}/${name}`, `${storageNamespace}/${name}`];
  },
  [HelmRelease],
);

/** Its workloads or, where it runs nothing, its other objects. Those in its own namespace come first: one elsewhere may be anyone's. */
export function coreOf({ objects, namespace }: PlainRelease): ClusterObject[] {
  const core = objects.some(isWorkload) ? objects.filter(isWorkload) : objects;
  const atHome = core.filter(object => object.namespace === namespace);
  return atHome.length > 0 ? atHome : core;
}

/** A controller runs Helm for it, or a GitOps tool has taken it over and left its records behind. */
function hasController(graph: ClusterGraph, release: PlainRelease): boolean {
  const core = coreOf(release);
  if (release.revisions[0]?.secret.owners.length) return true;
  // With no object to carry Flux's labels, only the list of HelmReleases can rule Flux out.
  if (core.length === 0)
    return (
      graph.coverageOf(HelmRelease)?.reason !== undefined &&
      !graph.wasRead(HelmRelease, release.namespace)
    );
  return (
    core.every(object => hasGitOpsManager(graph, object)) ||
    core.flatMap(fluxManagersOf).some(({ kind }) => kind === HelmRelease.kind)
  );
}

/** A Deployment copies its annotations to its ReplicaSets, which Helm has never seen. */
function markOf(object: ClusterObject): string | undefined {
  return object.owners.length === 0 || isHelmRecord(object)
    ? releaseKeyOf(object)
    : undefined;
}

const markedByKey = defineIndex(object => markOf(object) || undefined);

/** By `namespace/name`. */
export const plainReleaseAt = oncePerName(
  (_: ClusterGraph, key: string) => key,
  (graph, key): PlainRelease | undefined => {
    const isOfFlux = clustersWithObjects(graph).some(home =>
      fluxReleasesByKey(home, key).some(
        release => graph.destinationOf(release) === graph,
      ),
    );
    const all = isOfFlux ? [] : markedByKey(graph, key);
    if (all.length === 0) return undefined;
    const [namespace, name] = key.split('/');
    const release = {
      name,
      namespace,
      cluster: graph.cluster,
      revisions: toRevisions(all.filter(isHelmRecord)),
      objects: all.filter(object => !isHelmRecord(object)),
    };
    return hasController(graph, release) ? undefined : release;
  },
);

export const plainReleasesIn = oncePer(
  (graph: ClusterGraph): readonly PlainRelease[] =>
    plainReleasesAmong(graph, graph.objects.filter(markOf)),
);

/** The plain release that an object names, or is a record of. */
export function plainReleaseOf(
  graph: ClusterGraph,
  object: ClusterObject,
): PlainRelease | undefined {
  const key = releaseKeyOf(object);
  return key ? plainReleaseAt(graph.of(object), key) : undefined;
}

export function wereRecordsRead(
  graph: ClusterGraph,
  release: PlainRelease,
): boolean {
  return [helmRecords, Secret].some(kind =>
    graph.of(release).wasRead(kind, release.namespace),
  );
}

/** What a revision's record holds. A scan never has that, and nobody has it of a superseded revision. */
export function contentOf({
  secret,
}: StoredRevision): ReadableRecord | undefined {
  const record = Secret.is(secret) ? secret.spec.release : undefined;
  return record && 'objects' in record ? record : undefined;
}

/** A release in a sentence. */
export function releaseNamed({ name }: PlainRelease): string {
  return `Helm release ${code(name)}`;
}

/** The plain releases that any of these objects name. */
export function plainReleasesAmong(
  graph: ClusterGraph,
  objects: Iterable<ClusterObject>,
): PlainRelease[] {
  return unique(
    [...objects].flatMap(object => plainReleaseOf(graph, object) ?? []),
  );
}

/**
 * Helm's records of the plain releases among a component's members. Its report rests on them too.
 * @public
 */
export function helmRecordsBehind(
  graph: ClusterGraph,
  members: Iterable<ClusterObject>,
): ClusterObject[] {
  return plainReleasesAmong(graph, members).flatMap(({ revisions }) =>
    revisions.map(({ secret }) => secret),
  );
}
