import { printableLine } from '../output/printable';
import type { Terminal } from '../output/Terminal';

const maxWarnings = 20;

export async function warn(gaps: { reason: string }[], terminal: Terminal) {
  const lines = gaps.slice(0, maxWarnings).map(({ reason }) => reason);
  if (gaps.length > lines.length) {
    lines.push(`${gaps.length - lines.length} more; see --output json.`);
  }
  for (const line of lines) {
    await terminal.printError(`warning: ${printableLine(line)}\n`);
  }
}
