import { Kind, ObjectOf } from '../fields/defineKind';
import { ClusterGraph } from './ClusterGraph';
import { Filing } from './ObjectIndex';

/** Finds objects by names that they give themselves. Whoever asks for one name depends on the objects of no other. */
export function defineIndex<K extends Kind = Kind>(
  namesOf: (object: ObjectOf<K>) => string | undefined | readonly string[],
  kinds?: readonly K[],
): (graph: ClusterGraph, name: string) => readonly ObjectOf<K>[] {
  const filing: Filing = {
    kinds,
    namesOf(object) {
      const names = namesOf(object as ObjectOf<K>) ?? [];
      return typeof names === 'string' ? [names] : names;
    },
  };
  return (graph, name) =>
    graph.filedBy(filing).get(name) as readonly ObjectOf<K>[];
}
