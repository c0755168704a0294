import { isOutdated } from '../../../model/util/conditions';
import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { labelSelector, number } from '../../fields/readers';
import { podTemplate, templateEdges } from './podSpec';
import { updateStrategy } from './replicated';

export const DaemonSet = defineKind(
  {
    group: 'apps',
    kind: 'DaemonSet',
    namespaced: true,
    scan: 'required',
    spec: { selector: labelSelector, template: podTemplate, updateStrategy },
    status: {
      desiredNumberScheduled: number,
      updatedNumberScheduled: number,
      numberReady: number,
      numberAvailable: number,
    },
  },
  {
    edges: templateEdges,
    health(set) {
      const {
        desiredNumberScheduled: wanted,
        numberReady = 0,
        numberAvailable = numberReady,
        updatedNumberScheduled = 0,
      } = set.status;
      if (isOutdated(set) || wanted === undefined || numberAvailable < wanted)
        return 'progressing';
      return set.spec.updateStrategy?.type === 'OnDelete' ||
        updatedNumberScheduled >= wanted
        ? 'healthy'
        : 'progressing';
    },
  },
);
export type DaemonSet = ObjectOf<typeof DaemonSet>;
