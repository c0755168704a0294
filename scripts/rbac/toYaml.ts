import { dump } from 'js-yaml';

export const GENERATED =
  './yarnw rbac writes this file from the engine. Do not edit it.';

export function comment(...lines: string[]): string {
  return lines.map(line => `${`# ${line}`.trim()}\n`).join('');
}

/** What is nested as deep as `flowLevel` stands on one line. */
export function toYaml(value: object, flowLevel: number): string {
  return dump(value, { flowLevel, lineWidth: -1, noRefs: true });
}
