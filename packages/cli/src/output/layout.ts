import { styleText } from 'node:util';
import { printable, printableLine } from './printable';

const width = 100;
export const indent = '  ';

export type Paint = (
  style: Parameters<typeof styleText>[0],
  text: string,
) => string;

export function painter(colour: boolean): Paint {
  return (style, text) =>
    colour ? styleText(style, text, { validateStream: false }) : text;
}

/** Breaks lines between words only, so that a name can be copied whole. */
export function paragraph(text: string, depth: number): string[] {
  const margin = indent.repeat(depth);
  const lines: string[] = [];
  for (const word of printableLine(text).split(' ').filter(Boolean)) {
    const last = lines.length - 1;
    if (last >= 0 && lines[last].length + word.length < width) {
      lines[last] += ` ${word}`;
    } else {
      lines.push(margin + word);
    }
  }
  return lines;
}

/** Keeps line breaks and spacing, as a patch or a program's output needs. */
export function block(text: string, depth: number): string[] {
  return printable(text.trimEnd())
    .split('\n')
    .map(line => indent.repeat(depth) + line);
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
