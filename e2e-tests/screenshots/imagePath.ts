import { readdirSync, readFileSync } from 'node:fs';
import { inRepository } from '../../scripts/util/inRepository';

const manual = readdirSync(inRepository('docs'))
  .filter(name => name.endsWith('.md'))
  .map(name => inRepository('docs', name))
  .concat(inRepository('README.md'))
  .map(page => readFileSync(page, 'utf8'))
  .join();

/** Only what the manual shows is kept in the repository. The rest is there to be looked at. */
export function imagePath(file: string) {
  const isShown = manual.includes(`images/${file}`);
  return inRepository(isShown ? 'docs/images' : '.lab/screenshots', file);
}
