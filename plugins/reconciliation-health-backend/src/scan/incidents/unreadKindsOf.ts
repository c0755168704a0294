import { type ComponentReport } from 'reconciliation-health-engine';

/** No entity's health needs Events, but a finding can rest on them alone. */
export function unreadKindsOf(report: ComponentReport | undefined): string[] {
  const gaps = (report?.notChecked ?? []).filter(
    ({ kind, needed }) => needed || kind === 'Event',
  );
  return [...new Set(gaps.map(({ kind }) => kind))].sort();
}
