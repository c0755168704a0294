import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isGitOpsRoot } from '../../cluster/graph/inventoryOf';
import {
  formatLabelSelector,
  ID_LABEL,
} from '../../cluster/graph/labelSelector';
import { isVerifiedManager } from '../../cluster/graph/verifiedOwnersOf';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { Application } from '../../cluster/kinds/argo/Application';
import { APIService } from '../../cluster/kinds/core/APIService';
import {
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
} from '../../cluster/kinds/core/WebhookConfiguration';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { inCluster } from '../../cluster/kinds/named';
import { Ingress } from '../../cluster/kinds/serving/Ingress';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { Deployment } from '../../cluster/kinds/workloads/Deployment';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import { labelSelectorOf, selectedIn } from '../../cluster/selectMembers';
import type { ClusterObject } from '../../model/ClusterObject';
import { Selection } from '../../model/Selection';
import { unique } from '../../model/util/collections';
import { listed } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';
import { wishRootsElsewhere } from '../draft/membersOf';
import { searchedKinds } from '../draft/searchedKinds';
import { narrowToScope } from './narrowToScope';

/** Those of other namespaces count too: they show where controllers run, and what holds data or uses a Secret. */
const listedKinds = [
  Deployment,
  StatefulSet,
  PersistentVolumeClaim,
  Ingress,
  HelmRelease,
  Kustomization,
];
/** A component that is anywhere has one of these there. The rest shows once its namespaces are surveyed. */
const tellingKinds = [...searchedKinds, ...listedKinds];

const clusterScopedKinds = [
  ...['ClusterRole', 'ClusterRoleBinding'].map(kind => ({
    group: 'rbac.authorization.k8s.io',
    kind,
  })),
  MutatingWebhookConfiguration,
  ValidatingWebhookConfiguration,
  APIService,
];

/** Kubernetes copies a Service's labels to these, and removes them with it. */
export function isDerived({ group, kind }: ClusterObject): boolean {
  return group === '' && kind === 'Endpoints';
}

/** Where a chart labels what it makes and the HelmRelease has no label, the release is the component if all it runs is. */
function releasesMadeOf(
  { graph }: Draft,
  selected: ReadonlySet<ClusterObject>,
): ClusterObject[] {
  const releases = unique(
    [...selected].flatMap(object =>
      graph
        .sourcesOf(object, 'manages')
        .filter(
          manager =>
            HelmRelease.is(manager) &&
            isVerifiedManager(graph, manager, object),
        ),
    ),
  );
  return releases.filter(release => {
    const workloads = graph
      .targetsOf(release, 'manages')
      .filter(object => isWorkload(object) && object.owners.length === 0);
    return (
      workloads.length > 0 &&
      workloads.every(workload => selected.has(workload))
    );
  });
}

/** Asks for the reads that could show what the entity selects in one cluster. */
function readSelection(
  draft: Draft,
  selection: Selection,
  cluster: ClusterGraph,
): void {
  if (selection.argo)
    draft.requireRead(Application, selection.argo.namespace, cluster);
  const selector = labelSelectorOf(selection);
  if (!selector) return;
  const { conventions = [] } = draft.request;
  const labels = formatLabelSelector(selector);
  if (selection.namespaces?.length) {
    for (const namespace of selection.namespaces)
      for (const kind of [...tellingKinds, ...conventions])
        draft.requireRead(kind, namespace, cluster);
  } else {
    for (const kind of tellingKinds)
      if (!labels || !searchedKinds.includes(kind))
        draft.requireRead(kind, undefined, cluster);
      else draft.requireSearch(kind, labels, cluster);
    for (const kind of conventions) draft.requireRead(kind, undefined, cluster);
  }
  draft.wishRead(Application, undefined, cluster);
  for (const namespace of selection.namespaces ?? [])
    draft.requireSurvey(namespace, cluster);
  const unread = clusterScopedKinds
    .filter(kind => !draft.wishRead(kind, undefined, cluster))
    .map(({ kind }) => kind);
  if (unread.length > 0)
    draft.warn(
      'not-read',
      `${listed(unread)} objects${inCluster(
        cluster,
      )} could not be read. Any that carry the component's labels stay behind.`,
    );
}

/** A hub's roots of the entity that deploy to this cluster, and the entity's parents of those that hold nothing for a third. */
function rootsOnHubs({ graph }: Draft, selection: Selection): ClusterObject[] {
  return graph.clusters.slice(1).flatMap(hub =>
    selectedIn(hub, selection).filter(root => {
      const destinations = [root, ...graph.descendantsOf(root)]
        .filter(isGitOpsRoot)
        .map(one => graph.destinationOf(one));
      return (
        destinations.includes(graph) &&
        (destinations[0] === graph ||
          destinations.every(one => one === graph || one === hub))
      );
    }),
  );
}

/** What an entity selects, each pod standing for its workload: here, on the hubs that deploy here, and on this hub's spokes. */
export function selectedRoots(
  draft: Draft,
  selection: Selection,
): ClusterObject[] {
  const { graph } = draft;
  readSelection(draft, selection, graph);
  const here = narrowToScope(draft, selectedIn(graph, selection));
  // A hub's root whose objects have gone leaves no trace here, and would bring them back.
  wishRootsElsewhere(draft, selection);
  const spokes = unique(
    here
      .filter(isGitOpsRoot)
      .flatMap(root => [root, ...graph.descendantsOf(root)])
      .flatMap(root => graph.destinationOf(root) ?? []),
  ).filter(cluster => cluster !== graph);
  for (const spoke of spokes) readSelection(draft, selection, spoke);

  const tops = [
    ...here,
    ...narrowToScope(draft, [
      ...rootsOnHubs(draft, selection),
      ...spokes.flatMap(spoke => selectedIn(spoke, selection)),
    ]),
  ]
    .filter(object => !isDerived(object))
    .map(object => workloadPathTo(graph, object)[0]);
  for (const top of tops) draft.requireSurvey(top.namespace, top);
  const isOurs = ({ labels }: ClusterObject) =>
    !selection.id ||
    selection.labels ||
    (labels[ID_LABEL] ?? selection.id) === selection.id;
  return unique([
    ...tops,
    ...releasesMadeOf(draft, new Set(tops)).filter(isOurs),
  ]);
}
