import type { Ref } from '../../model/Ref';
import { capitalized, code } from '../../model/util/wording';
import { knownKinds } from './knownKinds';

const nouns = new Map(knownKinds.map(({ kind, noun }) => [kind, noun]));

/** An object in the middle of a sentence: "volume claim `models`". */
export function named({ kind, name }: Pick<Ref, 'kind' | 'name'>): string {
  return `${nouns.get(kind) ?? kind} ${code(name)}`;
}

/** The same with its cluster, where that is another than the one in question. */
export function located(ref: Pick<Ref, 'kind' | 'name' | 'cluster'>): string {
  return `${named(ref)}${inCluster(ref)}`;
}

export function inCluster({ cluster }: Pick<Ref, 'cluster'>): string {
  return cluster ? ` in cluster ${code(cluster)}` : '';
}

/** An object at the start of a sentence. */
export function titled(ref: Pick<Ref, 'kind' | 'name'>): string {
  return capitalized(named(ref));
}
