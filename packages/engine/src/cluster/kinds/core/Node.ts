import { defineKind, type ObjectOf } from '../../fields/defineKind';
import {
  arrayOf,
  boolean,
  object,
  scalar,
  string,
  stringMap,
} from '../../fields/readers';

export const Node = defineKind({
  group: '',
  kind: 'Node',
  namespaced: false,
  spec: {
    unschedulable: boolean,
    taints: arrayOf(object({ key: string, value: scalar, effect: string })),
  },
  status: { allocatable: stringMap },
});
export type Node = ObjectOf<typeof Node>;
