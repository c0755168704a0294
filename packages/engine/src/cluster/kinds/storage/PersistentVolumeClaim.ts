import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { string, stringMap, strings } from '../../fields/readers';

export const PersistentVolumeClaim = defineKind({
  group: '',
  kind: 'PersistentVolumeClaim',
  namespaced: true,
  spec: { volumeName: string, storageClassName: string, accessModes: strings },
  status: { phase: string, capacity: stringMap },
});
export type PersistentVolumeClaim = ObjectOf<typeof PersistentVolumeClaim>;
