import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { boolean } from '../../fields/readers';
import { replicatedSpec, replicatedStatus, updateStrategy } from './replicated';

export const Deployment = defineKind({
  group: 'apps',
  kind: 'Deployment',
  namespaced: true,
  spec: { ...replicatedSpec, paused: boolean, strategy: updateStrategy },
  status: replicatedStatus,
});
export type Deployment = ObjectOf<typeof Deployment>;
