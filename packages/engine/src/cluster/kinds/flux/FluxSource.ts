import type { ClusterObject } from '../../../model/ClusterObject';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { boolean, message, present, string } from '../../fields/readers';
import { sourceRef } from './fluxFields';

export const FLUX_SOURCE_GROUP = 'source.toolkit.fluxcd.io';

export const fluxSourceKinds = [
  'GitRepository',
  'OCIRepository',
  'HelmRepository',
  'HelmChart',
  'Bucket',
].map(kind =>
  defineKind({
    group: FLUX_SOURCE_GROUP,
    kind,
    namespaced: true,
    spec: {
      suspend: boolean,
      type: string,
      url: message,
      chart: message,
      version: string,
      sourceRef,
    },
    status: { artifact: present },
  }),
);
export type FluxSource = ObjectOf<(typeof fluxSourceKinds)[number]>;

export function isFluxSource(object: ClusterObject): object is FluxSource {
  return fluxSourceKinds.some(kind => kind.is(object));
}
