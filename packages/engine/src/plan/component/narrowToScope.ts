import { GitOpsRoot, isGitOpsRoot } from '../../cluster/graph/destinations';
import { inventoryOf } from '../../cluster/graph/inventoryOf';
import { ID_LABEL } from '../../cluster/graph/labelSelector';
import { isGitOpsNamespace } from '../../cluster/graph/systemNamespaces';
import { holdingsOf } from '../../cluster/holdingsOf';
import { homeOf, isGitOpsPlumbing } from '../../cluster/sitesOf';
import { ClusterObject } from '../../model/ClusterObject';
import { reachable } from '../../model/util/collections';
import { Draft } from '../draft/Draft';
import { isWithinScope, scopeOf } from '../draft/scopeOf';

/** For each object that a root deploys, whether it is in the scope. It goes by inventories, so nothing outside has to be read. */
function footprintOf(draft: Draft, top: GitOpsRoot): boolean[] {
  const { graph } = draft;
  const roots = reachable([top], root =>
    inventoryOf(graph, root)
      .flatMap(ref => graph.find(ref) ?? [])
      .filter(isGitOpsRoot),
  );
  return [...roots].flatMap(root => {
    const listed = inventoryOf(graph, root).filter(
      ({ namespace }) => namespace,
    );
    if (listed.length > 0)
      return listed
        .filter(ref => !isGitOpsPlumbing(ref))
        .map(ref => isWithinScope(draft, ref));
    const home = homeOf(graph, root);
    return [home !== undefined && isWithinScope(draft, home)];
  });
}

/** Where a GitOps tool runs lie the settings of every environment. They are a part's only if that is named, or is all of the cluster. */
function mayServeOthers(draft: Draft, object: ClusterObject): boolean {
  const isNamed = scopeOf(draft.request)?.within.some(
    ({ namespaces }) => namespaces,
  );
  return (
    !isNamed &&
    isGitOpsNamespace(draft.graph.of(object), object.namespace) &&
    !isWithinScope(draft, { ...object, namespace: undefined })
  );
}

/** Those of the objects that are in the request's scope. A root that deploys beyond it stays as a shared parent, and gives its part. */
export function narrowToScope(
  draft: Draft,
  objects: readonly ClusterObject[],
): ClusterObject[] {
  const { graph, request } = draft;
  if (!scopeOf(request)) return [...objects];
  const id = request.entity?.selection.id;
  const partOf = (object: ClusterObject) => {
    const footprint = isGitOpsRoot(object) ? footprintOf(draft, object) : [];
    if (!footprint.includes(true) || !footprint.includes(false)) return [];
    return inventoryOf(graph, object)
      .filter(ref => isGitOpsPlumbing(ref) || isWithinScope(draft, ref))
      .flatMap(ref => draft.lookUp(ref) ?? [])
      .filter(
        child =>
          holdingsOf(graph, object).includes(child) &&
          (!id || (child.labels[ID_LABEL] ?? id) === id),
      );
  };
  return [...reachable(objects, partOf)].filter(object => {
    const footprint = isGitOpsRoot(object) ? footprintOf(draft, object) : [];
    return footprint.length > 0
      ? footprint.every(Boolean)
      : isWithinScope(draft, object) && !mayServeOthers(draft, object);
  });
}
