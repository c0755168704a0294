import { stringify } from 'csv-stringify/sync';

export type Columns<T> = Record<string, (item: T) => string | undefined>;

export function toCsv<T>(columns: Columns<T>, items: readonly T[]): string {
  const cells = Object.values(columns);
  return stringify(
    items.map(item => cells.map(cell => defuse(cell(item) ?? ''))),
    {
      header: true,
      columns: Object.keys(columns),
      bom: true,
      quoted_string: true,
      escape_formulas: true,
      record_delimiter: 'windows',
    },
  );
}

/**
 * `escape_formulas` looks at a cell's first character only. A spreadsheet may trim a cell, and one that is set to
 * another separator starts cells at semicolons, tabs and line breaks, whatever the quotes say.
 */
function defuse(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/;(?=[ "]*[=+\-@＝＋－＠])/g, ";'");
}
