import type {
  Operation,
  OperationStep,
  PlanPhase,
  RetainedDataItem,
} from 'backstage-plugin-reconciliation-health-common';
import { minutesAgo, ref } from './answers';
import { operation } from './plans';

export const SHOP = 'component:default/shop';

export const step = (
  phase: PlanPhase,
  state: OperationStep['state'],
  overrides?: Partial<OperationStep>,
): OperationStep => ({
  verb: 'wait',
  ref: ref('Job', 'cleanup'),
  why: `Do the ${phase}.`,
  phase,
  state,
  ...overrides,
});

export const decommission = (overrides?: Partial<Operation>) =>
  operation({
    action: 'decommission',
    entityRef: SHOP,
    target: undefined,
    component: { roots: [], spares: [], namespaces: [], projects: [] },
    steps: [
      step('pause', 'done'),
      step('remove', 'running'),
      step('verify', 'pending'),
    ],
    ...overrides,
  });

export function retainedData(
  overrides?: Partial<RetainedDataItem>,
): RetainedDataItem {
  return {
    cluster: 'east',
    ref: { group: '', kind: 'PersistentVolume', name: 'pv-1', uid: 'uid-pv' },
    origin: { namespace: 'shop', name: 'models' },
    entityRef: SHOP,
    owners: ['group:default/team-a'],
    retainedAt: minutesAgo(90),
    size: '5Gi',
    stale: false,
    ...overrides,
  };
}
