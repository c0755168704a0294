import { ComponentReport, Finding } from 'reconciliation-health-engine';

export const UNVERIFIED_LABEL = 'Last known state';

/** True for a finding that is only kept because the scan could not look. */
export function isUnverified({ evidence }: Finding): boolean {
  return evidence[0]?.label === UNVERIFIED_LABEL;
}

/** False where the entity is known not to be in the cluster. */
export function bearsOnHealth(report: ComponentReport): boolean {
  return (
    report.objectCount > 0 ||
    report.findings.length > 0 ||
    report.notChecked.some(gap => gap.needed)
  );
}
