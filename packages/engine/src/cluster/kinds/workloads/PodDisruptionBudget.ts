import { defineKind } from '../../fields/defineKind';

/** Never watched, and plans take it for settings. One that a file brings is judged by its conditions. */
export const PodDisruptionBudget = defineKind({
  group: 'policy',
  kind: 'PodDisruptionBudget',
  namespaced: true,
});
