import type {
  OpenPlan,
  Operation,
} from 'backstage-plugin-reconciliation-health-common';
import { minutesAgo, ref } from './answers';

export const migrate = { ...ref('Job', 'migrate'), uid: 'uid-1' };

export function plan(overrides?: Partial<OpenPlan>): OpenPlan {
  return {
    id: 'plan-1',
    cluster: 'east',
    action: 'purge-job',
    target: migrate,
    expiresAt: minutesAgo(-10),
    confirmation: 'migrate',
    blockers: [],
    warnings: [],
    steps: [
      {
        verb: 'delete',
        ref: migrate,
        why: 'Delete Job `migrate`.',
        propagation: 'Foreground',
      },
    ],
    removes: [migrate],
    volumes: [],
    unknownEffects: [],
    ...overrides,
  };
}

export function operation(overrides?: Partial<Operation>): Operation {
  return {
    id: 'operation-1',
    cluster: 'east',
    action: 'purge-job',
    target: migrate,
    state: 'running',
    startedBy: 'user:default/guest',
    startedAt: minutesAgo(1),
    steps: [
      { verb: 'delete', ref: migrate, why: 'Delete it.', state: 'done' },
      {
        verb: 'wait',
        ref: migrate,
        why: 'Wait for it.',
        state: 'running',
        detail: 'Pod `migrate-x7` remains.',
      },
      { verb: 'wait', ref: migrate, why: 'Verify.', state: 'pending' },
    ],
    removes: [migrate],
    volumes: [],
    warnings: [],
    acknowledged: [],
    saved: [],
    findings: [],
    ...overrides,
  };
}
