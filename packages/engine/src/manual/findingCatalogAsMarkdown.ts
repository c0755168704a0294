import type { findingCatalog } from './findingCatalog';
import type { FindingEntry } from '../diagnose/rule/FindingEntry';

const introduction = `<!-- Made from the rules in packages/engine/src by \`./yarnw docs:findings\`. -->

# Findings

This page lists every finding by its code: when it is reported, what usually causes it, and how to fix it. The app shows the same entry when you click a code. If you are new to findings, start with [Read a finding](read-a-finding.md).

A finding that is \`critical\` or a \`warning\` makes its entity degraded. One that is only information (\`info\`) does not.`;

function asMarkdown({
  code,
  title,
  meaning,
  causes,
  fix,
}: FindingEntry): string {
  return [
    `### \`${code}\``,
    `**${title}.** ${meaning}`,
    'Causes:',
    causes.map(cause => `- ${cause}`).join('\n'),
    `Fix: ${fix}`,
  ].join('\n\n');
}

/** The text of docs/findings.md. */
export function findingCatalogAsMarkdown(
  catalog: typeof findingCatalog,
): string {
  const sections = catalog.flatMap(({ title, entries }) => [
    `## ${title}`,
    ...entries.map(asMarkdown),
  ]);
  return `${[introduction, ...sections].join('\n\n')}\n`;
}
