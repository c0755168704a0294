export const scenarioNames = [
  'failed-teardown',
  'zombie-app',
  'stuck-release',
  'unschedulable-jobs',
  'unstable-autoscaler',
  'unserved-app',
  'healthy-app',
  'neighbour-app',
  'shop-app',
  'old-app',
  'billing-app',
] as const;

export type ScenarioName = (typeof scenarioNames)[number];
