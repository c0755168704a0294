import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { number } from '../../fields/readers';
import { podTemplate } from './podSpec';
import { updateStrategy } from './replicated';

export const DaemonSet = defineKind({
  group: 'apps',
  kind: 'DaemonSet',
  namespaced: true,
  spec: { template: podTemplate, updateStrategy },
  status: {
    desiredNumberScheduled: number,
    updatedNumberScheduled: number,
    numberReady: number,
    numberAvailable: number,
  },
});
export type DaemonSet = ObjectOf<typeof DaemonSet>;
