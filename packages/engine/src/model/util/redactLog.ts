import { redact } from './redact';

function fieldsOf(line: string): [string, unknown][] | undefined {
  try {
    return line.startsWith('{') ? Object.entries(JSON.parse(line)) : undefined;
  } catch {
    return undefined;
  }
}

/** As `key=value` pairs, since `redact` takes a whole JSON object for a quoted manifest, and drops it. */
function flatten(line: string): string {
  const fields = fieldsOf(line);
  if (!fields || fields.some(([key]) => key === 'apiVersion')) return line;
  return fields
    .map(([key, value]) => `${key}=${JSON.stringify(value)}`)
    .join(' ');
}

/**
 * `redact` for a program's output. A line of JSON stays readable.
 * @public
 */
export function redactLog(lines: readonly string[]): string {
  return redact(lines.map(flatten).join('\n'));
}
