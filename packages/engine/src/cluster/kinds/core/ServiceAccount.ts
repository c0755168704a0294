import { defineKind } from '../../fields/defineKind';

export const ServiceAccount = defineKind(
  {
    group: '',
    kind: 'ServiceAccount',
    namespaced: true,
    scan: 'optional',
  },
  { health: 'stateless' },
);
