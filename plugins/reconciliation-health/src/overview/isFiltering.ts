import type { OverviewFilter } from 'backstage-plugin-reconciliation-health-common';

export function isFiltering(filter: OverviewFilter): boolean {
  return Object.values(filter).some(Boolean);
}
