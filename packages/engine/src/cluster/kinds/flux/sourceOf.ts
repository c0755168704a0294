import type { ClusterObject } from '../../../model/ClusterObject';
import type { Ref } from '../../../model/Ref';
import { resolveSource } from './fluxFields';
import { isFluxSource } from './FluxSource';
import { chartSourceOf, HelmRelease } from './HelmRelease';
import { Kustomization } from './Kustomization';

/** The source that a Flux object's spec names. */
export function sourceOf(object: ClusterObject): Ref | undefined {
  if (HelmRelease.is(object)) return chartSourceOf(object);
  return Kustomization.is(object) || isFluxSource(object)
    ? resolveSource(object, object.spec.sourceRef)
    : undefined;
}
