export function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/**
 * What a JSON Pointer points to, if anything.
 * @public
 */
export function valueAt(root: unknown, pointer: string): unknown {
  return pointer
    .split('/')
    .slice(1)
    .map(token => token.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<unknown>(
      (value, key) =>
        isContainer(value) && Object.hasOwn(value, key)
          ? value[key]
          : undefined,
      root,
    );
}
