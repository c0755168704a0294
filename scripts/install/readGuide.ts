import { readFileSync } from 'node:fs';
import { inRepository } from '../util/inRepository';

export interface GuideBlock {
  /** The heading that it stands under. */
  section: string;
  language: string;
  /** The file that a diff changes. */
  title?: string;
  text: string;
}

const HEADING_OR_BLOCK = /^#+ (.*)|^```(\w+)(?: title="(.*)")?\n([^]*?)^```/gm;

/** The code blocks of a page of the manual, in order. */
export function readGuide(page: string): GuideBlock[] {
  return blocksIn(readFileSync(inRepository('docs', page), 'utf8'));
}

export function blocksIn(markdown: string): GuideBlock[] {
  const blocks: GuideBlock[] = [];
  let section = '';
  for (const match of markdown.matchAll(HEADING_OR_BLOCK)) {
    const [, heading, language, title, text] = match;
    if (heading) section = heading;
    else blocks.push({ section, language, title, text });
  }
  return blocks;
}

export function stepsFor(
  system: 'new' | 'legacy',
  blocks: readonly GuideBlock[],
): GuideBlock[] {
  return blocks.filter(
    ({ section }) => system === 'legacy' || !section.startsWith('Legacy'),
  );
}
