/**
 * One object's mention of another. It holds a digest of the name, since a field that looks like a name may be a password.
 * @public
 */
export interface Reference {
  kind: string;
  /** Without it, an object of that name in any namespace is meant. */
  namespace?: string;
  nameDigest: number;
}

const LARGEST_32_BIT_PRIME = 4_294_967_291;

export function digestOfName(name: string): number {
  let digest = 0;
  for (let at = 0; at < name.length; at++)
    digest = (digest * 65_599 + name.charCodeAt(at)) % LARGEST_32_BIT_PRIME;
  return digest;
}
