import { defineKind, type ObjectOf } from '../../fields/defineKind';
import { string } from '../../fields/readers';

export const Namespace = defineKind({
  group: '',
  kind: 'Namespace',
  namespaced: false,
  status: { phase: string },
});
export type Namespace = ObjectOf<typeof Namespace>;
