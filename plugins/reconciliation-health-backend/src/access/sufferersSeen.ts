import type { StoredSufferer } from '../database/StoredSufferer';
import { type MayRead, unveil } from './unveil';

/** Those whose entity the reader may see, each explained without the entities that they may not. */
export function sufferersSeen(
  sufferers: readonly StoredSufferer[],
  mayRead: MayRead,
): StoredSufferer[] {
  return sufferers
    .filter(({ entityRef }) => mayRead(entityRef))
    .map(sufferer => ({
      ...sufferer,
      explanations: sufferer.explanations.map(one => unveil(one, mayRead)),
    }));
}
