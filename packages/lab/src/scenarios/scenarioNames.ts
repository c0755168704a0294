export const scenarioNames = [
  'failed-teardown',
  'zombie-app',
  'stuck-release',
  'healthy-app',
] as const;

export type ScenarioName = (typeof scenarioNames)[number];
