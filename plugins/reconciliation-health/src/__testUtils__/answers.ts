import type {
  EntityClusterHealth,
  EntityFinding,
  EntityHealth,
} from 'backstage-plugin-reconciliation-health-common';

export const minutesAgo = (minutes: number) =>
  new Date(Date.now() - minutes * 60_000).toISOString();

export const ref = (kind: string, name: string) => ({
  group: '',
  kind,
  namespace: 'shop',
  name,
});

export function cluster(
  overrides?: Partial<EntityClusterHealth>,
): EntityClusterHealth {
  return {
    name: 'east',
    observedAt: minutesAgo(0),
    stale: false,
    scannable: true,
    health: 'healthy',
    objectCount: 4,
    notChecked: [],
    jobs: [],
    releases: [],
    autoscalers: [],
    deletion: {
      phase: 'active',
      whole: false,
      counts: { total: 0, gone: 0, blocked: 0, terminating: 0, waiting: 0 },
      remaining: [],
    },
    ...overrides,
  };
}

export function finding(overrides?: Partial<EntityFinding>): EntityFinding {
  return {
    id: 'migrate',
    cluster: 'east',
    firstSeenAt: minutesAgo(2),
    code: 'job.failed',
    severity: 'critical',
    chain: [ref('Job', 'migrate'), ref('Pod', 'migrate-x7')],
    summary: 'Job `migrate` failed. Its pod exited with code 3.',
    evidence: [],
    advice: 'Fix `migrate` and run it again.',
    actions: [],
    affects: [],
    affectedCount: 0,
    ...overrides,
  };
}

export function answer(overrides?: Partial<EntityHealth>): EntityHealth {
  return {
    health: 'healthy',
    findings: [],
    clusters: [cluster()],
    selection: {
      state: 'selected',
      labelSelector: 'backstage.io/kubernetes-id=shop',
      consentRequired: false,
    },
    ...overrides,
  };
}
