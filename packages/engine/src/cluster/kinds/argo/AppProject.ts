import { defineKind } from '../../fields/defineKind';

export const AppProject = defineKind(
  {
    group: 'argoproj.io',
    kind: 'AppProject',
    namespaced: true,
    scan: 'optional',
    listing: { forEveryPlan: true },
  },
  { health: 'stateless' },
);
