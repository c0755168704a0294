/** Control characters but for tab and newline, and the marks that reorder text. */
const unprintable = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Text from a cluster or a file must not drive the terminal, so such characters are spelled out. */
export function printable(text: string): string {
  return text
    .replace(/\r\n/g, '\n')
    .replace(
      unprintable,
      character =>
        `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

export function printableLine(text: string): string {
  return printable(text).replace(/[\t\n]+/g, ' ');
}

/** The spelled-out characters are JSON escapes, so the value is unchanged. */
export function printableJson(value: unknown): string {
  return `${printable(JSON.stringify(value, null, 2))}\n`;
}
