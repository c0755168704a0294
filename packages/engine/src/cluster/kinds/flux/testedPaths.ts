import { isRecord, type Reader, string } from '../../fields/readers';

const MAX_PATCH_LENGTH = 100_000;

function fromJson(text: string): string[] | undefined {
  try {
    return [JSON.parse(text) as unknown]
      .flat()
      .filter(isRecord)
      .flatMap(({ op, path }) => (op === 'test' && string(path)) || []);
  } catch {
    return undefined;
  }
}

/** An operation's own entries, without whatever is nested in its value. */
function ownEntries(item: string): string[] {
  const text = item.trimStart();
  if (text.startsWith('{'))
    return text
      .slice(1)
      .replace(/[{[][^]*[}\]](?=[^]*\})/, '')
      .split(/[,}]/);
  const indent = ' '.repeat(item.length - text.length + 1);
  return ` ${item}`
    .split('\n')
    .filter(line => line.startsWith(indent) && line[indent.length] !== ' ');
}

function fromYaml(text: string): string[] {
  const indent = /^( *)- /m.exec(text)?.[1] ?? '';
  return text.split(new RegExp(`^${indent}-(?= )`, 'm')).flatMap(item => {
    const entries = ownEntries(indent + item).map(entry =>
      entry.replace(/["']/g, '').trim(),
    );
    const path = entries
      .map(entry => /^path: *(\/\S*)/.exec(entry)?.[1])
      .find(Boolean);
    return path && entries.some(entry => /^op: *test\b/.test(entry))
      ? [path]
      : [];
  });
}

/** Of a JSON Patch, only the paths of its `test` operations. Its values may be secret. */
export const testedPaths: Reader<string[]> = value => {
  const text = string(value)?.slice(0, MAX_PATCH_LENGTH);
  return text === undefined ? undefined : fromJson(text) ?? fromYaml(text);
};
