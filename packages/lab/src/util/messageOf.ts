/** Avoids `instanceof`, which fails for Node's own errors inside Jest's sandbox. */
export function messageOf(error: unknown): string {
  return String((error as Partial<Error> | undefined)?.message ?? error);
}
