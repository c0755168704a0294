/** A pattern is a finding's code, or the start of one and then `*`. */
export function matchesCode(pattern: string, code: string): boolean {
  return pattern.endsWith('*')
    ? code.startsWith(pattern.slice(0, -1))
    : code === pattern;
}
