import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import type { StoredManifest } from '../../cluster/holdingsOf';
import { CustomResourceDefinition } from '../../cluster/kinds/core/CustomResourceDefinition';
import { named } from '../../cluster/kinds/named';
import type { ClusterObject } from '../../model/ClusterObject';
import { groupOf } from '../../model/Ref';
import { unique } from '../../model/util/collections';
import { code, listed } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';

interface Api {
  apiVersion: string;
  kind: string;
}

/** What Kubernetes had dropped by 1.32, and charts commonly had. A kind is named where its version lives on for others. */
const REMOVED_APIS = [
  /^(?:extensions|apps|batch|policy)\/v1beta[12] /,
  /^autoscaling\/v2beta[12] /,
  /^(?:rbac\.authorization|apiextensions|apiregistration|flowcontrol\.apiserver|node)\.k8s\.io\/v1beta[123] /,
  /\.k8s\.io\/v1beta1 (?:Ingress|IngressClass|PriorityClass|StorageClass|CSIDriver|\w+WebhookConfiguration)$/,
];

/** A file does not say what its cluster serves, so its objects and Helm's own complaint have to. */
function seemsUnserved(
  graph: ClusterGraph,
  release: ClusterObject,
  { apiVersion, kind }: Api,
): boolean {
  const group = groupOf(apiVersion);
  if (graph.list({ group, kind }).some(one => one.apiVersion === apiVersion))
    return false;
  const versions = graph
    .list(CustomResourceDefinition)
    .find(({ spec }) => spec.group === group && spec.names?.kind === kind)
    ?.spec.versions;
  if (versions)
    return !versions.some(({ name }) => `${group}/${name}` === apiVersion);
  const complaint = `no matches for kind "${kind}" in version "${apiVersion}"`;
  return (
    REMOVED_APIS.some(pattern => pattern.test(`${apiVersion} ${kind}`)) ||
    (release.status.conditions ?? []).some(({ message }) =>
      message?.includes(complaint),
    )
  );
}

function isUnserved(
  graph: ClusterGraph,
  release: ClusterObject,
  api: Api,
): boolean {
  const { notServed, servedAs } =
    graph.coverageOf({ group: groupOf(api.apiVersion), kind: api.kind }) ?? {};
  if (notServed) return true;
  return servedAs
    ? !servedAs.includes(api.apiVersion)
    : seemsUnserved(graph, release, api);
}

/** Helm builds all that it is to delete or run before it deletes anything, so one API that has gone stops an uninstall for good. */
export function guardUnservedApis(
  draft: Draft,
  release: ClusterObject,
  { objects, hooks }: StoredManifest,
): void {
  const destination = draft.graph.destinationOf(release);
  if (!destination) return;
  const unserved = [...objects.filter(({ kept }) => !kept), ...hooks].flatMap(
    ({ apiVersion, kind, namespace }) => {
      if (!apiVersion) return [];
      draft.wishRead(
        { group: groupOf(apiVersion), kind },
        namespace,
        destination,
      );
      return isUnserved(destination, release, { apiVersion, kind })
        ? [`${kind} in ${code(apiVersion)}`]
        : [];
    },
  );
  if (unserved.length > 0)
    draft.block(
      'api-not-served',
      `Helm cannot uninstall ${named(
        release,
      )}, because its stored manifest has ${listed(
        unique(unserved),
      )}, which the cluster no longer serves. Install the missing definition again, or correct Helm's record with the ${code(
        'mapkubeapis',
      )} plugin.`,
      release,
    );
}
