import { defineKind } from '../../fields/defineKind';

export const CSIDriver = defineKind(
  {
    group: 'storage.k8s.io',
    kind: 'CSIDriver',
    namespaced: false,
    scan: 'optional',
    listing: { forEveryPlan: true },
  },
  { health: 'stateless' },
);
