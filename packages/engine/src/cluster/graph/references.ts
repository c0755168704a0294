import type { ClusterObject } from '../../model/ClusterObject';
import { groupOf, type Ref } from '../../model/Ref';
import { FLUX_SOURCE_GROUP, isFluxSource } from '../kinds/flux/FluxSource';
import { HelmRelease } from '../kinds/flux/HelmRelease';
import { Kustomization } from '../kinds/flux/Kustomization';
import type { HorizontalPodAutoscaler } from '../kinds/workloads/HorizontalPodAutoscaler';
import { Pod } from '../kinds/workloads/Pod';
import { podSpecOf } from '../kinds/workloads/workloadKinds';

/** The claims that a pod mounts, or that a workload's pods would. */
export function claimNamesOf(workload: ClusterObject): string[] {
  return (podSpecOf(workload)?.volumes ?? []).flatMap(
    ({ name, ephemeral, persistentVolumeClaim }) => {
      if (ephemeral && Pod.is(workload)) return [`${workload.name}-${name}`];
      return persistentVolumeClaim?.claimName
        ? [persistentVolumeClaim.claimName]
        : [];
    },
  );
}

export function scaleTargetOf({
  spec,
  namespace,
}: HorizontalPodAutoscaler): Ref | undefined {
  const { apiVersion, kind, name } = spec.scaleTargetRef ?? {};
  return kind && name
    ? { group: groupOf(apiVersion), kind, namespace, name }
    : undefined;
}

export function dependenciesOf(object: HelmRelease | Kustomization): Ref[] {
  const { group, kind } = object;
  return (object.spec.dependsOn ?? []).flatMap(
    ({ name, namespace = object.namespace }) =>
      name ? [{ group, kind, namespace, name }] : [],
  );
}

function declaredSourceOf(object: ClusterObject) {
  if (HelmRelease.is(object))
    return object.spec.chartRef ?? object.spec.chart?.spec?.sourceRef;
  return Kustomization.is(object) || isFluxSource(object)
    ? object.spec.sourceRef
    : undefined;
}

/** The source that a Flux object's spec names. */
export function sourceOf(object: ClusterObject): Ref | undefined {
  const {
    kind,
    name,
    namespace = object.namespace,
  } = declaredSourceOf(object) ?? {};
  return kind && name
    ? { group: FLUX_SOURCE_GROUP, kind, namespace, name }
    : undefined;
}

/** The HelmChart that Flux makes for a release with an inline chart. */
export function generatedChartOf(release: HelmRelease): Ref | undefined {
  const source = release.spec.chart && sourceOf(release);
  return (
    source && {
      ...source,
      kind: 'HelmChart',
      name: `${release.namespace}-${release.name}`,
    }
  );
}
