import {
  type Evidence,
  type Finding,
  formatRef,
} from 'reconciliation-health-engine';
import { block, count, indent, type Paint, paragraph } from './layout';
import { printableLine } from './printable';

const colours = { critical: 'red', warning: 'yellow', info: 'cyan' } as const;

export function formatFinding(finding: Finding, paint: Paint): string[] {
  const { severity, code, since, chain, affectedCount } = finding;
  const section = (title: string, lines: string[]) =>
    lines.length > 0 ? [indent + paint('bold', title), ...lines] : [];
  const facts = [
    code,
    since && `since ${since}`,
    affectedCount > 1 && `affects ${count(affectedCount, 'object')}`,
  ];
  const links = chain.flatMap((ref, at) =>
    paragraph(`${at > 0 ? '-> ' : ''}${formatRef(ref)}`, 2),
  );
  return [
    [
      paint(['bold', colours[severity]], severity.toUpperCase()),
      printableLine(facts.filter(Boolean).join(', ')),
    ].join(' '),
    ...paragraph(finding.summary, 1),
    ...section('From symptom to cause', links),
    ...section('Evidence', finding.evidence.flatMap(formatEvidence)),
    ...section('What to do', paragraph(finding.advice, 2)),
  ];
}

function formatEvidence({ label, text, preformatted }: Evidence): string[] {
  return preformatted
    ? [...paragraph(`${label}:`, 2), ...block(text, 3)]
    : paragraph(`${label}: ${text}`, 2).map((line, at) =>
        at > 0 ? indent + line : line,
      );
}
