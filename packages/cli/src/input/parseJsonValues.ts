import { printParseErrorCode, visit } from 'jsonc-parser';
import { MalformedText } from './MalformedText';

const maxDepth = 200;

/** One JSON value, or several in a row as `jq` and `kubectl get --watch` print them. */
export function parseJsonValues(text: string): unknown[] {
  const values: unknown[] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = endOfValue(text, start);
    const source = text.slice(start, end);
    if (!source.trim()) continue;
    try {
      values.push(JSON.parse(source));
    } catch {
      throw locateError(source, start);
    }
  }
  return values;
}

function endOfValue(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') {
      if (++depth > maxDepth) {
        throw new MalformedText(`nested over ${maxDepth} levels deep.`, at);
      }
    } else if ((character === '}' || character === ']') && --depth <= 0) {
      return at + 1;
    }
  }
  return text.length;
}

/** JSON.parse quotes its input, and does not always give a position. */
function locateError(source: string, start: number): MalformedText {
  try {
    visit(
      source,
      {
        onError(code, offset) {
          const problem = printParseErrorCode(code)
            .replace(/\B[A-Z]/g, ' $&')
            .toLowerCase();
          throw new MalformedText(
            `not valid JSON: ${problem}.`,
            start + offset,
          );
        },
      },
      { disallowComments: true },
    );
  } catch (error) {
    if (error instanceof MalformedText) return error;
  }
  return new MalformedText('not valid JSON.', start);
}
