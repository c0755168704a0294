import type { IncidentProgress } from 'backstage-plugin-reconciliation-health-common';
import type { Status } from '../common/Status';
import { endings } from '../findings/endings';

export function statusOfIncident({ state, ending }: IncidentProgress): Status {
  if (ending)
    return { look: endings[ending].look, label: endings[ending].label };
  return state === 'recovering'
    ? { look: 'working', label: 'Recovering' }
    : { look: 'waiting', label: 'Open' };
}
