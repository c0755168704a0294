import { hash } from '../util/hash';

/** The engine gives all that suffer from one cause the same finding id. `findingKey` is its hash. */
export function causeKeyOf(cluster: string, findingKey: string): string {
  return hash(`${findingKey}${cluster}`).slice(0, 32);
}
