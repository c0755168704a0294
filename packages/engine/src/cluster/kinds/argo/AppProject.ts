import { defineKind } from '../../fields/defineKind';

export const AppProject = defineKind({
  group: 'argoproj.io',
  kind: 'AppProject',
  namespaced: true,
});
