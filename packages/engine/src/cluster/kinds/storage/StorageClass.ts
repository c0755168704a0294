import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { string } from '../../fields/readers';

export const StorageClass = defineKind({
  group: 'storage.k8s.io',
  kind: 'StorageClass',
  namespaced: false,
  specOf: raw => raw,
  spec: { provisioner: string, volumeBindingMode: string },
});
export type StorageClass = ObjectOf<typeof StorageClass>;
