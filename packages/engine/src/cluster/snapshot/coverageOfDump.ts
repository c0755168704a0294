import type { ClusterObject } from '../../model/ClusterObject';
import { kindKey } from '../../model/Ref';
import type { KindCoverage } from '../../model/Snapshot';
import { groupBy, unique } from '../../model/util/collections';
import { knownKind } from '../kinds/knownKinds';

/**
 * What a file can vouch for: a kind counts as read only in the namespaces where the file holds an object of it.
 * @public
 */
export function coverageOfDump(
  objects: Iterable<ClusterObject>,
): KindCoverage[] {
  return [...groupBy(objects, kindKey).values()].map(ofKind => {
    const { group, kind } = ofKind[0];
    const namespaced =
      knownKind({ group, kind })?.namespaced ??
      ofKind.some(object => object.namespace);
    return {
      group,
      kind,
      namespaces: namespaced
        ? unique(ofKind.map(object => object.namespace ?? '')).sort()
        : 'all',
    };
  });
}
