import type { findingCatalog } from './findingCatalog';
import type { FindingEntry } from '../diagnose/rule/FindingEntry';

const introduction = `<!-- Made from the rules in packages/engine/src by \`./yarnw docs:findings\`. -->

# Findings

A finding is one cause and everything that it holds up. \`critical\` and \`warning\` make a component degraded; \`info\` does not. The app shows these entries behind each finding's code.`;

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
