import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { destinationNameOf } from '../../cluster/graph/destinations';
import { deploysLocally } from '../../cluster/graph/inventoryOf';
import {
  argoManagerOf,
  fluxManagersOf,
  helmReleaseKeyOf,
  instanceLabelsOf,
} from '../../cluster/graph/tracking';
import { Application } from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { ServiceAccount } from '../../cluster/kinds/core/ServiceAccount';
import { named, titled } from '../../cluster/kinds/named';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { lostParentOf } from '../../diagnose/zombies/lostParentOf';
import { localArgoNamespaces } from '../../diagnose/zombies/localControllers';
import type { ClusterObject } from '../../model/ClusterObject';
import type { GroupKind } from '../../model/Ref';
import { code, listed } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';
import { hasConsent } from '../draft/rights';

interface NamedManager extends GroupKind {
  namespace?: string;
  name: string;
  /** Charts set the same label, so the object may have no manager at all. */
  isGuess?: boolean;
}

/** The manager that an object's marks name, where none is in view. */
function missingManagerOf(
  graph: ClusterGraph,
  object: ClusterObject,
): NamedManager | undefined {
  if (object.owners.length > 0 || graph.sourcesOf(object, 'manages').length > 0)
    return undefined;
  const [flux] = fluxManagersOf(object);
  if (flux) return flux;
  const { group, kind } = Application;
  const name = argoManagerOf(object)?.name ?? instanceLabelsOf(object)[0];
  const isArgos =
    argoManagerOf(object) ??
    object.labels['argocd.argoproj.io/instance'] ??
    object.isAppliedByArgo;
  return name && (isArgos || !helmReleaseKeyOf(object))
    ? { group, kind, name, isGuess: !isArgos }
    : undefined;
}

/** Asks every other cluster for the manager that an object names. Gives those that did not answer. */
export function lookForManagerOf(
  draft: Draft,
  object: ClusterObject,
): ClusterGraph[] {
  const { graph } = draft;
  const manager = missingManagerOf(graph, object);
  if (!manager) return [];
  return graph.clusters.filter(
    cluster =>
      cluster !== graph.of(object) &&
      !draft.wishRead(manager, manager.namespace, cluster),
  );
}

/** A project or a definition of Argo CD proves little: a hub may have put it there. */
function runsArgo(draft: Draft, cluster: ClusterGraph): boolean {
  draft.wishRead(AppProject, undefined, cluster);
  draft.wishRead(ServiceAccount, 'kube-system', cluster);
  const controllers = cluster
    .list(AppProject)
    .flatMap(({ namespace }) =>
      [StatefulSet, Deployment]
        .flatMap(kind =>
          draft.wishRead(kind, namespace, cluster) ? [kind] : [],
        )
        .flatMap(kind => cluster.list(kind)),
    )
    .filter(({ name }) => /application-controller$/.test(name));
  return (
    controllers.length > 0 ||
    cluster.list(Application).some(one => deploysLocally(cluster, one))
  );
}

/** Whether the tool runs in the object's own cluster, where the manager has gone. */
function looksOrphaned(
  draft: Draft,
  object: ClusterObject,
  manager: NamedManager,
): boolean {
  const cluster = draft.graph.of(object);
  const isArgo = manager.kind === Application.kind;
  if (!isArgo) draft.wishRead(Deployment, manager.namespace, cluster);
  else if (!runsArgo(draft, cluster)) return false;
  // A finding does not go by a label that others may have set or copied. Here it is known to be Argo CD's.
  return isArgo && !argoManagerOf(object)
    ? localArgoNamespaces(cluster).length > 0
    : lostParentOf(object, { ...draft.context, graph: cluster }) !== undefined;
}

/**
 * Tracking marks with no manager in view are an orphan's, or the work of a tool in another cluster. That one may bring
 * the object back, or go on with a deletion, minutes after we have looked.
 */
export function guardUnseenManager(
  draft: Draft,
  object: ClusterObject,
  threat = 'create it again',
): void {
  const unread = lookForManagerOf(draft, object);
  const manager = missingManagerOf(draft.graph, object);
  if (!manager || manager.isGuess) return;
  const lead = `${titled(object)} is managed by ${
    manager.kind === Application.kind ? 'Argo CD' : 'Flux'
  }, whose ${named(manager)} is not in this cluster`;

  // All had answered when the plan was confirmed. And only Argo CD halts a cascade for one object.
  const needsAllAnswers =
    !draft.confirmed &&
    (manager.kind === Application.kind || !object.deletionTimestamp);

  if (
    looksOrphaned(draft, object, manager) &&
    (unread.length === 0 || !needsAllAnswers)
  ) {
    if (!draft.confirmed && !object.deletionTimestamp)
      draft.cannotForesee(
        `missing ${manager.kind}/${manager.name}`,
        `${titled(
          manager,
        )} seems to have gone. If it is in a cluster that is not configured here, it will bring its objects back.`,
      );
  } else if (draft.graph.isFromFile)
    draft.warn(
      'remote-members',
      `${lead} and could ${threat}. Give the objects of its cluster with ${code(
        '--other-cluster',
      )}.`,
      object,
    );
  else if (unread.length > 0)
    draft.block(
      'remote-members',
      `${lead}. It may be in ${listed(
        unread.map(({ identity }) => `cluster ${code(identity?.name ?? '')}`),
        'or',
      )}, which could not be read. ${
        unread[0].coverageOf(manager)?.reason ?? ''
      }`.trim(),
      object,
    );
  else
    draft.block(
      'remote-members',
      `${lead}, and could ${threat}. ${whatToAdd(draft, manager)}`,
      object,
    );
}

function whatToAdd(draft: Draft, manager: NamedManager): string {
  const { graph } = draft;
  const [candidate] = graph.clusters.flatMap(cluster =>
    cluster
      .list(manager)
      .filter(one => one.name === manager.name && !graph.destinationOf(one)),
  );
  const where = candidate && graph.of(candidate).identity?.name;
  return where
    ? `Cluster ${code(where)} has one of that name. If it deploys here, add ${
        hasConsent(draft, candidate)
          ? code(destinationNameOf(candidate) ?? '')
          : 'its destination'
      } to this cluster's ${code('knownAs')} in ${code(
        'reconciliationHealth.clusters',
      )}.`
    : `Add the cluster that it runs in to Backstage and to ${code(
        'reconciliationHealth.actions.clusters',
      )}. If it has gone for good, remove its tracking annotation or labels from the objects.`;
}
