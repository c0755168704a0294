import { conditionOf } from '../../model/util/conditions';
import { code, counted, listed } from '../../model/util/wording';
import { ClusterGraph } from '../graph/ClusterGraph';
import type { GitOpsRoot } from '../graph/destinations';
import { Application } from '../kinds/argo/Application';
import { isFluxSource } from '../kinds/flux/FluxSource';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { Kustomization } from '../kinds/flux/Kustomization';
import { historyOf } from '../kinds/flux/releaseIdentityOf';
import { named } from '../kinds/named';

function pendingInArgo({ spec, status }: Application): string[] {
  const differing = (status.resources ?? []).filter(
    resource => resource.status === 'OutOfSync',
  );
  return [
    ...(status.sync?.isOfEarlierSource ? ['a change to its source'] : []),
    ...(spec.operation ? ['a sync that was asked for'] : []),
    ...(differing.length > 0
      ? [
          `changes to ${listed(
            differing.map(({ kind = 'object', name = '' }) =>
              named({ kind, name }),
            ),
          )}`,
        ]
      : []),
  ];
}

function pendingInFlux(
  root: Kustomization | HelmRelease,
  graph: ClusterGraph,
): string[] {
  const source = graph.targetsOf(root, 'sourcedFrom').find(isFluxSource);
  const offered = source?.status.artifact?.revision;
  const isRelease = HelmRelease.is(root);
  const applied = isRelease
    ? historyOf(root)[0]?.chartVersion
    : root.status.lastAppliedRevision;
  // Only a HelmChart's revision is a chart version.
  const isComparable = !isRelease || source?.kind === 'HelmChart';
  // helm-controller counts a suspended spec as observed. Suspending is itself one change.
  const seen =
    conditionOf(root, 'Ready')?.observedGeneration ??
    (isRelease ? root.status.lastAttemptedGeneration : undefined) ??
    root.status.observedGeneration;
  const changes = (root.generation ?? 0) - Math.max(seen ?? Infinity, 0) - 1;
  return [
    ...(isComparable && offered && offered !== applied
      ? [`${isRelease ? 'chart version' : 'revision'} ${code(offered)}`]
      : []),
    ...(changes > 0 ? [`${counted(changes, 'change')} to its spec`] : []),
  ];
}

/** What a suspended GitOps object has not applied, as far as its status shows. */
export function pendingIn(root: GitOpsRoot, graph: ClusterGraph): string[] {
  return Application.is(root)
    ? pendingInArgo(root)
    : pendingInFlux(root, graph);
}
