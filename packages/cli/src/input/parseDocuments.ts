import { InputError } from './InputError';
import { MalformedText } from './MalformedText';
import { parseJsonValues } from './parseJsonValues';
import { parseYamlDocuments } from './parseYamlDocuments';

const startsLikeJson = /^[\s[]*\{\s*["}]/;
const documentSeparator = /^---/m;

export function parseDocuments(text: string, name: string): unknown[] {
  try {
    return startsLikeJson.test(text) && !documentSeparator.test(text)
      ? parseJsonValues(text)
      : parseYamlDocuments(text);
  } catch (error) {
    if (!(error instanceof MalformedText)) throw error;
    const place = placeOf(text, error.offset);
    throw new InputError(`${name}, ${place}: ${error.message}`);
  }
}

function placeOf(text: string, offset: number): string {
  const lineBreak = /\r\n?|\n/g;
  const before = text.slice(0, offset);
  let line = 1;
  let lineStart = 0;
  for (; lineBreak.test(before); line++) lineStart = lineBreak.lastIndex;
  return `line ${line}, column ${before.length - lineStart + 1}`;
}
