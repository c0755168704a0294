import type { ClusterObject } from '../model/ClusterObject';
import { timeOf } from '../model/util/time';
import type { ClusterGraph } from './graph/ClusterGraph';
import { isHelmRecord, Secret } from './kinds/core/Secret';
import { Job } from './kinds/workloads/Job';
import { Pod } from './kinds/workloads/Pod';
import {
  contentOf,
  hasGitOpsManager,
  plainReleaseAt,
  type PlainRelease,
} from './plainReleasesIn';

/** Helm puts none of its marks on a hook, but most charts label it for the release. */
function labelledReleaseOf({ labels }: ClusterObject): string | undefined {
  return labels['app.kubernetes.io/instance'] ?? labels.release;
}

function isPlainHook(graph: ClusterGraph, object: ClusterObject): boolean {
  return (
    object.annotations['helm.sh/hook'] !== undefined &&
    object.owners.length === 0 &&
    !hasGitOpsManager(graph, object)
  );
}

/** Whether it is a hook in the release's namespace, and a record or its own label says that it is this release's. */
export function isHookOf(
  graph: ClusterGraph,
  release: PlainRelease,
  object: ClusterObject,
): boolean {
  if (
    object.cluster !== release.cluster ||
    object.namespace !== release.namespace ||
    !isPlainHook(graph, object)
  )
    return false;
  const label = labelledReleaseOf(object);
  if (label === release.name) return true;
  // Two charts may give a hook one name, and then it is that of the last to run.
  const isAnothers = () =>
    label !== undefined &&
    plainReleaseAt(graph.of(object), `${object.namespace}/${label}`) !==
      undefined;
  return (
    release.revisions.some(revision =>
      contentOf(revision)?.hooks.some(
        ({ kind, namespace = release.namespace, name }) =>
          kind === object.kind &&
          namespace === object.namespace &&
          name === object.name,
      ),
    ) && !isAnothers()
  );
}

/** Whether no run in its namespace began between the release's latest one and this hook. */
function followsLatestRun(
  graph: ClusterGraph,
  { revisions: [newest], namespace }: PlainRelease,
  hook: ClusterObject,
): boolean {
  const from = timeOf(newest?.secret.creationTimestamp);
  const until = timeOf(hook.creationTimestamp);
  return (
    newest !== undefined &&
    from <= until &&
    !graph
      .of(hook)
      .listIn(Secret, namespace)
      .filter(isHelmRecord)
      .map(({ creationTimestamp }) => timeOf(creationTimestamp))
      .some(began => from < began && began <= until)
  );
}

/** The Jobs and pods that its runs have started, those that only their timing points to included. Tests are left out. */
export function hooksOf(
  graph: ClusterGraph,
  release: PlainRelease,
): ClusterObject[] {
  return [
    ...graph.of(release).listIn(Job, release.namespace),
    ...graph.of(release).listIn(Pod, release.namespace),
  ].filter(
    object =>
      /\b(?:pre|post)-/.test(object.annotations['helm.sh/hook'] ?? '') &&
      (isHookOf(graph, release, object) ||
        (isPlainHook(graph, object) &&
          labelledReleaseOf(object) === undefined &&
          followsLatestRun(graph, release, object))),
  );
}
