import type { ClusterObject } from '../../../model/ClusterObject';
import type { Health } from '../../../model/Health';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import {
  boolean,
  message,
  object,
  string,
  timestamp,
} from '../../fields/readers';
import { FLUX_SOURCE_GROUP, resolveSource, sourceRef } from './fluxFields';
import { fluxHealth } from './fluxHealth';

export const fluxSourceKinds = [
  'GitRepository',
  'OCIRepository',
  'HelmRepository',
  'HelmChart',
  'Bucket',
].map(kind =>
  defineKind(
    {
      group: FLUX_SOURCE_GROUP,
      kind,
      namespaced: true,
      scan: 'optional',
      listing: { forEveryPlan: true },
      spec: {
        suspend: boolean,
        type: string,
        url: message,
        chart: message,
        version: string,
        sourceRef,
        ref: object({ tag: string, commit: string, digest: string }),
      },
      status: {
        artifact: object({ revision: string, lastUpdateTime: timestamp }),
        lastHandledReconcileAt: string,
      },
    },
    {
      edges: source => [
        {
          relation: 'sourcedFrom',
          to: resolveSource(source, source.spec.sourceRef),
        },
      ],
      health: (source): Health => sourceHealth(source),
      hasGrace: true,
    },
  ),
);
export type FluxSource = ObjectOf<(typeof fluxSourceKinds)[number]>;

export function isFluxSource(
  candidate: ClusterObject,
): candidate is FluxSource {
  return fluxSourceKinds.some(kind => kind.is(candidate));
}

/** An OCI HelmRepository is only an address: no controller gives it a status. */
export function isOnlyAddress(source: ClusterObject): boolean {
  return (
    isFluxSource(source) &&
    source.kind === 'HelmRepository' &&
    source.spec.type === 'oci'
  );
}

export function sourceHealth(source: FluxSource): Health {
  return isOnlyAddress(source) && !source.status.conditions?.length
    ? 'healthy'
    : fluxHealth(source);
}
