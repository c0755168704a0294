import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { GuideBlock } from './readGuide';
import type { Workplace } from './Workplace';

/** Does as a reader would: runs each shell block, and makes the change that each diff shows. */
export async function followGuide(
  place: Workplace,
  blocks: readonly GuideBlock[],
): Promise<void> {
  if (blocks.length === 0) throw new Error('The guide has no such steps');
  for (const { section, language, title, text } of blocks) {
    if (language === 'sh') await place.run(section, text);
    else if (language === 'diff' && title) edit(join(place.dir, title), text);
    else throw new Error(`A block under "${section}" is not a step`);
  }
}

function edit(file: string, diff: string): void {
  let content = readFileSync(file, 'utf8');
  for (const hunk of diff.split(/^@@\n/m)) {
    const before = hunk.replace(/^\+.*\n/gm, '').replace(/^ /gm, '');
    const parts = content.split(before);
    if (parts.length !== 2)
      throw new Error(`${file} does not have this exactly once:\n${before}`);
    content = parts.join(hunk.replace(/^[+ ]/gm, ''));
  }
  writeFileSync(file, content);
}
