const MAX_LISTED = 4;

/** Marks a name in a sentence. */
export function code(name: string | number): string {
  return `\`${String(name).replaceAll('`', "'")}\``;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "a, b and c", or the first few "and 7 more". */
export function listed(items: readonly string[], conjunction = 'and'): string {
  const shown =
    items.length > MAX_LISTED + 1
      ? [...items.slice(0, MAX_LISTED), `${items.length - MAX_LISTED} more`]
      : items;
  if (shown.length < 2) return shown.join('');
  return `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Joins the sentences that apply. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}

const TELLING_LINE = /fatal|error|exception|panic|fail/i;

/** The most telling line of a message, short enough to stand in a sentence. In a log tail that is near the end. */
export function excerpt(text: string, maxLength = 160): string {
  const lastFirst = text.trim().split('\n').reverse();
  const line = (
    lastFirst.find(one => TELLING_LINE.test(one)) ?? lastFirst[0]
  ).trim();
  const shown = line.length > maxLength ? `${line.slice(0, maxLength)}…` : line;
  return `“${shown.replaceAll('`', "'")}”`;
}
