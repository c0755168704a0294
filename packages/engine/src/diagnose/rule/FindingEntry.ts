/**
 * The manual's entry for one finding code. Names stand between backticks; there is no other markup.
 * @public
 */
export interface FindingEntry {
  code: string;
  title: string;
  /** What it says, and when it is raised. */
  meaning: string;
  causes: string[];
  fix: string;
}

/** The manual's sections. What stands before a code's dot decides its section, and its place there. */
export const manualSections = {
  'Jobs, pods and workloads': [
    'job',
    'cron-job',
    'workload',
    'pod',
    'node',
    'claim',
    'volume',
    'disruption-budget',
  ],
  Serving: ['service', 'ingress', 'route'],
  Deletion: ['deletion', 'api-service', 'operation'],
  'Helm releases': ['helm-release'],
  Autoscalers: ['autoscaler'],
  'Other components': ['component'],
  'GitOps, zombies and custom kinds': [
    'kustomization',
    'flux',
    'source',
    'application',
    'application-set',
    'zombie',
    'custom-resource',
  ],
} as const;

type Prefix = (typeof manualSections)[keyof typeof manualSections][number];

export type FindingCode = `${Prefix}.${string}`;

/** Entries by their codes. */
export type Entries<Code extends FindingCode = FindingCode> = Record<
  Code,
  Omit<FindingEntry, 'code'>
>;
