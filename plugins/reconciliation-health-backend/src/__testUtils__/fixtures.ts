import { emptyReport } from 'reconciliation-health-engine';

export const ID = 'backstage.io/kubernetes-id';
export const SELECTOR = 'backstage.io/kubernetes-label-selector';
export const NAMESPACE = 'backstage.io/kubernetes-namespace';
export const CLUSTER = 'backstage.io/kubernetes-cluster';

export function component(name, annotations, owner = 'group:default/team-a') {
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata: { name, namespace: 'default', annotations },
    relations: [{ type: 'ownedBy', targetRef: owner }],
  };
}

export const jobRef = {
  group: 'batch',
  kind: 'Job',
  namespace: 'a',
  name: 'j',
};

export function finding(id, rest = {}) {
  return {
    id,
    code: 'job.failed',
    severity: 'warning',
    chain: [jobRef],
    summary: 'It failed.',
    evidence: [],
    advice: 'Look at it.',
    actions: [],
    affects: [],
    affectedCount: 0,
    ...rest,
  };
}

export function report(health, rest = {}) {
  return { ...emptyReport, health, objectCount: 1, ...rest };
}
