import { ClusterObject } from '../../model/ClusterObject';
import { Event } from '../kinds/core/Event';
import { ClusterGraph } from './ClusterGraph';
import { defineIndex } from './defineIndex';

const byKindAndName = defineIndex(({ kind, name }) => `${kind}/${name}`);

/** In any namespace and API group, since messages and tracking ids leave those out. */
export function objectsNamed(
  graph: ClusterGraph,
  kind: string,
  name: string,
): readonly ClusterObject[] {
  return byKindAndName(graph, `${kind}/${name}`);
}

/** By `namespace/name`, of any kind but Events. */
export const objectsAt = defineIndex(object =>
  Event.is(object) || !object.namespace
    ? undefined
    : `${object.namespace}/${object.name}`,
);
