import type { Severity } from 'backstage-plugin-reconciliation-health-common';
import type { Status } from '../common/Status';

export const severities: Record<Severity, Status> = {
  critical: { look: 'error', label: 'Critical' },
  warning: { look: 'warning', label: 'Warning' },
  info: { look: 'info', label: 'Info' },
};
