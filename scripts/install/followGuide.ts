import type { GuideBlock } from './readGuide';
import type { Workplace } from '../util/Workplace';

/** Does as a reader would: runs each shell block, and makes the change that each diff shows. */
export async function followGuide(
  place: Workplace,
  blocks: readonly GuideBlock[],
  env?: NodeJS.ProcessEnv,
): Promise<void> {
  if (blocks.length === 0) throw new Error('The guide has no such steps');
  for (const { section, language, title, text } of blocks) {
    if (language === 'sh') await place.run(section, text, env);
    else if (language === 'diff' && title) edit(place, title, text);
    else throw new Error(`A block under "${section}" is not a step`);
  }
}

function edit(place: Workplace, file: string, diff: string): void {
  let content = place.read(file);
  for (const hunk of diff.split(/^@@\n/m)) {
    const before = hunk.replace(/^\+.*\n/gm, '').replace(/^[- ]/gm, '');
    const parts = content.split(before);
    if (parts.length !== 2)
      throw new Error(`${file} does not have this exactly once:\n${before}`);
    content = parts.join(hunk.replace(/^-.*\n/gm, '').replace(/^[+ ]/gm, ''));
  }
  place.write(file, content);
}
