import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { isGitOpsRoot } from '../../cluster/graph/inventoryOf';
import { ID_LABEL } from '../../cluster/graph/labelSelector';
import { argoManagerOf } from '../../cluster/graph/tracking';
import {
  isVerifiedManager,
  namesApplication,
} from '../../cluster/graph/verifiedOwnersOf';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { Application } from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { StatefulSet } from '../../cluster/kinds/workloads/StatefulSet';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import { outlastsDecommission } from '../../diagnose/deletion/decommissionMark';
import type { ClusterObject } from '../../model/ClusterObject';
import { kindKey, refKey, toRef } from '../../model/Ref';
import {
  compareText,
  isDefined,
  reachable,
  unique,
  uniqueBy,
} from '../../model/util/collections';
import { code } from '../../model/util/wording';
import type { Draft } from '../Draft';
import type { ComponentRecord } from '../Plan';
import { liveInventoryOf } from '../removal/gitOpsCascade';
import { sortedRefs } from '../waitSteps';
import { selectedRoots } from './selectedRoots';
import { spareUnverified, spareWhatMustStay } from './sparing';

/** A component's verified inventory, in key order. */
export interface Component {
  /** Its members that hang from no other member. */
  roots: ClusterObject[];
  /** The roots that outlast the decommission, and go in `finalize`. */
  staying: ClusterObject[];
  /** The members that have to go before it is deleted. */
  going: ClusterObject[];
  spared: Map<ClusterObject, string>;
  record: ComponentRecord;
}

export function cooperativeKindOf({ context }: Draft, object: ClusterObject) {
  return context.conventions.get(kindKey(object))?.cooperative;
}

/** Argo CD goes by the tracking id even where its status has yet to list the object. */
export function isManagedBy(
  graph: ClusterGraph,
  manager: ClusterObject,
  object: ClusterObject,
): boolean {
  return (
    isVerifiedManager(graph, manager, object) ||
    (Application.is(manager) &&
      argoManagerOf(object)?.name === manager.name &&
      (graph.isFromFile || namesApplication(graph, object, manager)))
  );
}

function templateClaimsOf(
  graph: ClusterGraph,
  set: StatefulSet,
): ClusterObject[] {
  const prefixes = (set.spec.volumeClaimTemplates ?? []).map(
    template => `${template}-${set.name}-`,
  );
  return graph
    .targetsOf(set, 'mounts')
    .filter(({ name }) => prefixes.some(prefix => name.startsWith(prefix)));
}

function childrenOf(draft: Draft, object: ClusterObject): ClusterObject[] {
  const { graph } = draft;
  if (outlastsDecommission(object)) return [];
  draft.requireSurvey(object.namespace);
  if (HelmRelease.is(object))
    draft.requireSurvey(releaseIdentityOf(object).namespace);
  else if (isGitOpsRoot(object)) liveInventoryOf(draft, object);
  return [
    ...graph.targetsOf(object, 'owns'),
    // Helm leaves its hooks and what it is told to keep, and so do we.
    ...graph
      .targetsOf(object, 'manages')
      .filter(
        child =>
          isManagedBy(graph, object, child) &&
          !(
            HelmRelease.is(object) &&
            child.annotations['helm.sh/resource-policy']
          ),
      ),
    ...(StatefulSet.is(object) ? templateClaimsOf(graph, object) : []),
    ...graph.sourcesOf(object, 'scales'),
  ];
}

/** With only a root to go by, the Jobs that carry its label and use its claims are the component's too. */
function jobsOnClaims(
  graph: ClusterGraph,
  own: ReadonlySet<ClusterObject>,
  id: string | undefined,
): ClusterObject[] {
  const users = [...own]
    .filter(PersistentVolumeClaim.is)
    .flatMap(claim => graph.sourcesOf(claim, 'mounts'));
  return users
    .map(user => workloadPathTo(graph, user)[0])
    .filter(
      top =>
        (Job.is(top) || CronJob.is(top)) && id && top.labels[ID_LABEL] === id,
    );
}

/** A plain workload owns nothing but its pods. With no entity to go by, its label says what belongs with it. */
function labelMatesOf(
  { graph, request }: Draft,
  target: ClusterObject,
): ClusterObject[] {
  const id = target.labels[ID_LABEL];
  if (request.entity || !id || !target.namespace || !isWorkload(target))
    return [];
  return graph
    .contentsOf(target.namespace)
    .filter(
      ({ labels, kind }) => labels[ID_LABEL] === id && kind !== 'Endpoints',
    );
}

function recordOf(
  draft: Draft,
  roots: ClusterObject[],
  own: ClusterObject[],
  spared: Map<ClusterObject, string>,
): ComponentRecord {
  const earlier = draft.request.decommissioned?.component;
  const applications = own.filter(Application.is);
  const projects = applications.flatMap(({ namespace, spec }) =>
    spec.project
      ? [
          {
            group: AppProject.group,
            kind: AppProject.kind,
            namespace,
            name: spec.project,
          },
        ]
      : [],
  );
  const namespaces = [
    ...own.map(object =>
      object.kind === 'Namespace' ? object.name : object.namespace,
    ),
    ...applications.map(({ spec }) => spec.destination?.namespace),
    ...(earlier?.namespaces ?? []),
  ];
  return {
    roots: sortedRefs(roots),
    spares: [...spared].map(([object, why]) => ({ ref: toRef(object), why })),
    namespaces: unique(namespaces.filter(isDefined)).sort(),
    projects: uniqueBy([...projects, ...(earlier?.projects ?? [])], refKey),
  };
}

/** What the target, or else the entity, consists of: what it provably owns, and nothing that it merely uses or lists. */
export function componentOf(
  draft: Draft,
  target: ClusterObject | undefined,
): Component {
  const { graph, request } = draft;
  const id = request.entity
    ? request.entity.selection.id
    : target?.labels[ID_LABEL];
  const spared = new Map<ClusterObject, string>();
  const ownChildrenOf = (object: ClusterObject) =>
    childrenOf(draft, object).filter(child => {
      const otherId =
        id && child.labels[ID_LABEL] !== id
          ? child.labels[ID_LABEL]
          : undefined;
      if (otherId)
        spared.set(child, `It is labelled for the component ${code(otherId)}.`);
      return !otherId;
    });
  const leftOver = draft.findLive(request.decommissioned?.removes ?? []);
  const seeds = target
    ? [target, ...labelMatesOf(draft, target)]
    : request.entity && selectedRoots(draft, request.entity.selection);
  const core = reachable([...(seeds ?? []), ...leftOver], ownChildrenOf);
  const own = reachable(
    [...core, ...jobsOnClaims(graph, core, id)],
    ownChildrenOf,
  );
  const ordered = [...own].sort((a, b) => compareText(a.key, b.key));

  spareUnverified(draft, own, spared);
  spareWhatMustStay(draft.context, ordered, spared);

  const members = ordered.filter(object => !spared.has(object));
  const roots = members.filter(
    object =>
      !graph
        .sourcesOf(object, 'owns', 'manages')
        .some(parent => own.has(parent)),
  );
  const staying = roots.filter(
    root =>
      !root.deletionTimestamp &&
      (Application.is(root) ||
        (cooperativeKindOf(draft, root) &&
          !cooperativeKindOf(draft, root)?.holdsData)),
  );
  return {
    roots,
    staying,
    going: members.filter(object => !staying.includes(object)),
    spared,
    record: recordOf(draft, roots, ordered, spared),
  };
}
