export const standInNames = [
  'nodes',
  'volumes',
  'flux',
  'argo',
  'platform',
] as const;

export type StandInName = (typeof standInNames)[number];
