import { redact } from './redact';

const RECORD_KEY = /^@?(?:msg|message|level|severity|event|log)$/i;

/** A line that is indented, closes a bracket, or is one word, as in a key, goes on with the one before. */
const ENTRY_START = /\n(?![\s}\])"+@-]|[\w+/=]+(?:\n|$))/;

/** A logger can put anything between a key's lines, and the tail can begin or end in the middle of it. */
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----[^]*?(?:-----END [A-Z ]*-----|$)/g;
const END_OF_KEY = /^[^]*-----END [A-Z ]*PRIVATE KEY(?: BLOCK)?-----/;

function fieldsOf(line: string): [string, unknown][] {
  try {
    return line.startsWith('{') ? Object.entries(JSON.parse(line)) : [];
  } catch {
    return [];
  }
}

/** A record of a structured log as `key=value` pairs, since `redact` takes a JSON object for a quoted manifest, and drops it. */
function flatten(line: string): string {
  const fields = fieldsOf(line);
  return fields.some(([key]) => RECORD_KEY.test(key)) &&
    !fields.some(([key]) => key === 'value')
    ? fields.map(([key, value]) => `${key}=${JSON.stringify(value)}`).join(' ')
    : line;
}

/**
 * `redact` for a program's output. Each entry is taken by itself, so that a bracket which is never closed does not
 * take the newest lines with it.
 * @public
 */
export function redactLog(lines: readonly string[]): string {
  return lines
    .map(flatten)
    .join('\n')
    .replace(PRIVATE_KEY, '[redacted]')
    .replace(END_OF_KEY, '[redacted]')
    .split(ENTRY_START)
    .map(redact)
    .join('\n');
}
