import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { byCondition } from '../../fields/healthBy';
import {
  arrayOf,
  boolean,
  object,
  scalar,
  string,
  stringMap,
} from '../../fields/readers';

export const Node = defineKind(
  {
    group: '',
    kind: 'Node',
    namespaced: false,
    scan: 'optional',
    noun: 'node',
    spec: {
      unschedulable: boolean,
      taints: arrayOf(object({ key: string, value: scalar, effect: string })),
    },
    status: { allocatable: stringMap },
  },
  {
    health: byCondition('Ready', 'degraded'),
  },
);
export type Node = ObjectOf<typeof Node>;
