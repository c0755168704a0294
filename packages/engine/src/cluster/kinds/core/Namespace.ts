import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { string } from '../../fields/readers';

export const Namespace = defineKind(
  {
    group: '',
    kind: 'Namespace',
    namespaced: false,
    scan: 'optional',
    listing: { forEveryPlan: true },
    noun: 'namespace',
    status: { phase: string },
  },
  { health: 'stateless' },
);
export type Namespace = ObjectOf<typeof Namespace>;
