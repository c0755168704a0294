import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { string } from '../../fields/readers';

export const StorageClass = defineKind(
  {
    group: 'storage.k8s.io',
    kind: 'StorageClass',
    namespaced: false,
    scan: 'optional',
    listing: { forEveryPlan: true },
    specOf: raw => raw,
    spec: { provisioner: string, volumeBindingMode: string },
  },
  { health: 'stateless' },
);
export type StorageClass = ObjectOf<typeof StorageClass>;
