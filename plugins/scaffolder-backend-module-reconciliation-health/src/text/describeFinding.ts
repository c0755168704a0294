import type { Finding } from 'backstage-plugin-reconciliation-health-common';

/** Without a workload's log lines: more people can read a task's log than may see those. */
export function describeFinding(finding: Finding, cluster: string): string {
  return [
    `[${cluster}] ${finding.severity} ${finding.code}: ${finding.summary}`,
    ...finding.evidence
      .filter(({ restrictedTo }) => !restrictedTo)
      .map(({ label, text }) => `  ${label}: ${text}`),
    `  ${finding.advice}`,
  ].join('\n');
}
