export const standInNames = [
  'nodes',
  'volumes',
  'metrics',
  'flux',
  'argo',
  'platform',
] as const;

export type StandInName = (typeof standInNames)[number];
