/**
 * An entity ref as pages show it: without its kind, and without the default namespace. Any other text stays as it is.
 * @public
 */
export function shortRef(ref: string): string {
  return ref.replace(/^[a-z]+:(default\/)?/i, '');
}
