import { ClusterRequestError } from './ClusterRequestError';

/** Encodes a name for a URL. It refuses what could make the path mean something else, such as a whole collection. */
export function pathSegment(name: unknown, what: string): string {
  if (typeof name !== 'string' || /^\.{0,2}$|[/\\%\p{C}]/u.test(name)) {
    throw new ClusterRequestError(
      `${JSON.stringify(name ?? '')} is not a valid ${what}.`,
    );
  }
  return encodeURIComponent(name);
}
