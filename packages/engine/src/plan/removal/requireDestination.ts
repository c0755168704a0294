import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import {
  destinationNameOf,
  type GitOpsRoot,
} from '../../cluster/graph/destinations';
import { showsMarksOf } from '../../cluster/graph/findDestination';
import { namesListedBy } from '../../cluster/graph/inventoryOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { titled } from '../../cluster/kinds/named';
import { code } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';

const CLUSTERS_KEY = code('reconciliationHealth.clusters');

/** Of what an Application lists, only what is out of sync and still in Git may never have existed. */
function claimsToHaveApplied(root: GitOpsRoot): boolean {
  return Application.is(root)
    ? (root.status.resources ?? []).some(
        ({ status, requiresPruning }) =>
          requiresPruning || status === 'Synced' || status === 'Unknown',
      )
    : Kustomization.is(root) && namesListedBy(root).length > 0;
}

/** Deleting a root that deploys elsewhere than we think would take its volumes unretained, so a guess is not enough. */
function whyLinkIsInDoubt(draft: Draft, root: GitOpsRoot): string | undefined {
  const { graph, confirmed, request } = draft;
  const link = graph.linkOf(root);
  if (
    !link ||
    link.by === 'config' ||
    graph.of(root).isFromFile ||
    link.graph.isFromFile
  )
    return undefined;
  if (link.by === 'marks') return 'Its objects seem to be in';
  for (const ref of namesListedBy(root)) draft.lookUp(link.graph.refTo(ref));
  return confirmed ||
    request.decommissioned?.removes.some(ref => graph.of(ref) === link.graph) ||
    !claimsToHaveApplied(root) ||
    showsMarksOf(link.graph, root)
    ? undefined
    : 'None of its objects is in';
}

/** The cluster that a GitOps object deploys to. Gives nothing, and blocks the plan, where that is not known for sure. */
export function requireDestination(
  draft: Draft,
  root: GitOpsRoot,
): ClusterGraph | undefined {
  const { graph } = draft;
  const destination = graph.destinationOf(root);
  const doubt = whyLinkIsInDoubt(draft, root);
  if (destination && !doubt) return destination;

  const called = code(destinationNameOf(root) ?? '');
  const there = destination?.identity
    ? `cluster ${code(destination.identity.name)}`
    : 'this cluster';
  const remedy = graph.isFromFile
    ? `Give that cluster's objects with ${code('--other-cluster')}.`
    : `Add that cluster to Backstage and to ${code(
        'reconciliationHealth.actions.clusters',
      )}. If it is there already, add ${called} to its ${code(
        'knownAs',
      )} in ${CLUSTERS_KEY}.`;
  draft.block(
    'remote-members',
    doubt
      ? `${titled(
          root,
        )} deploys to ${called}. ${doubt} ${there}: add ${called} to the ${code(
          'knownAs',
        )} of the right one in ${CLUSTERS_KEY}.`
      : `${titled(
          root,
        )} deploys to another cluster, ${called}, so what it holds cannot be checked. ${remedy}`,
    root,
  );
  return undefined;
}
