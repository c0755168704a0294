export function nameEnvironments(names: readonly string[]): string {
  return `${names.length > 1 ? 'environments' : 'environment'} ${names.join(
    ', ',
  )}`;
}
