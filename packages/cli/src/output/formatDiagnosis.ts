import {
  type Diagnosis,
  formatRef,
  needsAttention,
  type NotChecked,
  severitiesWorstFirst,
} from 'reconciliation-health-engine';
import { formatFinding } from './formatFinding';
import { count, indent, type Paint, painter, paragraph } from './layout';
import { printableLine } from './printable';

const maxListed = 8;

export function formatDiagnosis(
  diagnosis: Diagnosis,
  { colour }: { colour: boolean },
): string {
  const paint = painter(colour);
  const findings = severitiesWorstFirst.flatMap(severity =>
    diagnosis.findings.filter(finding => finding.severity === severity),
  );
  const sections = [
    ...findings.map(finding => formatFinding(finding, paint)),
    ...diagnosis.deletions.map(deletion => formatDeletion(deletion, paint)),
    formatGaps(diagnosis.notChecked, paint),
    formatTotals(diagnosis, paint),
  ].filter(lines => lines.length > 0);
  return `${sections.map(lines => lines.join('\n')).join('\n\n')}\n`;
}

function formatDeletion(
  { root, phase, counts, remaining }: Diagnosis['deletions'][number],
  paint: Paint,
): string[] {
  const left = counts.total - counts.gone;
  const listed = remaining.slice(0, maxListed);
  const title = `${formatRef(root)}: ${phase}, ${count(left, 'object')} left`;
  return [
    `${paint('bold', 'DELETION')} ${printableLine(title)}`,
    ...listed.flatMap(({ ref, state, waitsFor }) => [
      ...paragraph(`${formatRef(ref)} (${state})`, 1),
      ...paragraph(waitsFor, 2),
    ]),
    ...more(left - listed.length),
  ];
}

/** One entry per reason, since a file leaves most kinds out for the same one. */
function formatGaps(gaps: NotChecked[], paint: Paint): string[] {
  const kindsByReason = new Map<string, Set<string>>();
  for (const { kind, reason } of gaps) {
    const kinds = kindsByReason.get(reason) ?? new Set();
    kindsByReason.set(reason, kinds.add(kind));
  }
  if (kindsByReason.size === 0) return [];
  const listed = [...kindsByReason].slice(0, maxListed);
  return [
    paint('bold', 'NOT CHECKED'),
    ...listed.flatMap(([reason, kinds]) =>
      paragraph(`${[...kinds].join(', ')}: ${reason}`, 1),
    ),
    ...more(kindsByReason.size - listed.length),
  ];
}

function formatTotals({ findings, objects }: Diagnosis, paint: Paint) {
  const serious = findings.filter(needsAttention).length;
  const verdict =
    serious > 0
      ? paint('bold', `${count(serious, 'finding')} at warning or above.`)
      : paint('green', 'No finding at warning or above.');
  const byHealth = new Map<string, number>();
  for (const { health } of objects) {
    byHealth.set(health, (byHealth.get(health) ?? 0) + 1);
  }
  const parts = [...byHealth]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([health, amount]) => `${amount} ${health}`);
  return [
    `${verdict} ${count(objects.length, 'object')}: ${parts.join(', ')}.`,
  ];
}

function more(amount: number): string[] {
  return amount > 0 ? [`${indent}and ${amount} more; see --output json`] : [];
}
