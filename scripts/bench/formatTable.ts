import { availableParallelism, cpus, totalmem } from 'node:os';
import type { Row } from './Bench';

/** Markdown, as Prettier would lay it out. */
export function formatTable(rows: readonly Row[]): string {
  const header = ['Measure', 'Target', 'Result', 'Met'];
  const body = rows.map(({ measure, target, result, met }) => [
    measure,
    target,
    result,
    met ? 'met' : '**not met**',
  ]);
  const widths = header.map((_, column) =>
    Math.max(...[header, ...body].map(cells => cells[column].length)),
  );
  return [header, widths.map(width => '-'.repeat(width)), ...body]
    .map(cells => cells.map((cell, column) => cell.padEnd(widths[column])))
    .map(cells => `| ${cells.join(' | ')} |`)
    .join('\n');
}

export function describeMachine(): string {
  const memory = Math.round(totalmem() / 2 ** 30);
  return `${availableParallelism()} cores of ${cpus()[0].model.trim()}, ${memory} GiB, ${
    process.platform
  } ${process.arch}, Node ${process.versions.node}`;
}
