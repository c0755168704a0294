import type { OperationMember } from 'backstage-plugin-reconciliation-health-common';
import type { Status } from '../common/Status';

/** The most pressing first. */
export const memberStates: Record<OperationMember['state'], Status> = {
  'came-back': { look: 'error', label: 'Came back' },
  blocked: { look: 'blocked', label: 'Blocked' },
  terminating: { look: 'deleting', label: 'Terminating' },
  waiting: { look: 'waiting', label: 'Waiting' },
  gone: { look: 'ok', label: 'Gone' },
};
