import type { ClusterGraph } from '../../cluster/graph/ClusterGraph';
import { ID_LABEL } from '../../cluster/graph/labelSelector';
import { workloadPathTo } from '../../cluster/graph/workloadLinks';
import { holdingsOf } from '../../cluster/holdingsOf';
import { Application } from '../../cluster/kinds/argo/Application';
import { AppProject } from '../../cluster/kinds/argo/AppProject';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { releaseIdentityOf } from '../../cluster/kinds/flux/releaseIdentityOf';
import { PersistentVolumeClaim } from '../../cluster/kinds/storage/PersistentVolumeClaim';
import { CronJob } from '../../cluster/kinds/workloads/CronJob';
import { Job } from '../../cluster/kinds/workloads/Job';
import { isWorkload } from '../../cluster/kinds/workloads/workloadKinds';
import { plainReleaseOf } from '../../cluster/plainReleasesIn';
import { outlastsDecommission } from '../../diagnose/deletion/decommissionMark';
import type { ClusterObject } from '../../model/ClusterObject';
import { kindKey, refKey, toRef } from '../../model/Ref';
import {
  compareText,
  reachable,
  unique,
  uniqueBy,
} from '../../model/util/collections';
import { code } from '../../model/util/wording';
import type { Draft } from '../draft/Draft';
import type { ComponentRecord } from '../draft/Plan';
import {
  namespaceRef,
  namespacesOf,
  recordNamespaces,
} from '../draft/recordedNamespaces';
import { sortedRefs } from '../draft/waitSteps';
import { liveInventoryOf } from '../removal/gitOpsCascade';
import { requireDestination } from '../removal/requireDestination';
import { isToolRecord } from '../removal/storedReleaseOf';
import { argoHooksOf } from './argoHookRemains';
import { hookRemainsOf } from './hookRemainsOf';
import { narrowToScope } from './narrowToScope';
import { plainReleaseParts } from './plainReleaseParts';
import { podsWithoutJob } from './podsWithoutJob';
import { selectedRoots } from './selectedRoots';
import {
  type EarlierRemoval,
  spareAsBefore,
  spareCopies,
  spareUnverified,
  spareWhatMustStay,
} from './sparing';

/** A component's verified inventory, in key order. */
export interface Component {
  /** Its members that hang from no other member. */
  roots: ClusterObject[];
  /** The roots that outlast the decommission, and go in `finalize`. */
  staying: ClusterObject[];
  /** The members that have to go before it is deleted. */
  going: ClusterObject[];
  /** What its delete hooks leave, for `finalize` to remove. */
  hookRemains: ClusterObject[];
  /** Helm's records of its plain releases, which go after all of those. */
  records: ClusterObject[];
  spared: Map<ClusterObject, string>;
  record: ComponentRecord;
  /** What an earlier decommission, or this one so far, was to remove. */
  earlier?: EarlierRemoval;
}

export function cooperativeKindOf({ context }: Draft, object: ClusterObject) {
  return context.conventions.get(kindKey(object))?.cooperative;
}

function childrenOf(draft: Draft, object: ClusterObject): ClusterObject[] {
  const { graph } = draft;
  if (outlastsDecommission(object)) return [];
  draft.requireSurvey(object.namespace, object);
  if (HelmRelease.is(object)) {
    const destination = requireDestination(draft, object);
    if (destination)
      draft.requireSurvey(releaseIdentityOf(object).namespace, destination);
  } else if (Application.is(object) || Kustomization.is(object))
    liveInventoryOf(draft, object);
  // Helm leaves what it is told to keep, and so do we.
  const isKept = ({ annotations }: ClusterObject) =>
    HelmRelease.is(object) && annotations['helm.sh/resource-policy'];
  return [
    ...holdingsOf(graph, object).filter(child => !isKept(child)),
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
  const earlier =
    draft.confirmed?.plan.component ?? draft.request.decommissioned?.component;
  const applications = own.filter(Application.is);
  const projects = applications.flatMap(({ namespace, spec, cluster }) =>
    spec.project
      ? [
          {
            group: AppProject.group,
            kind: AppProject.kind,
            namespace,
            name: spec.project,
            cluster,
          },
        ]
      : [],
  );
  const namespaces = [
    ...own.flatMap(({ kind, name, namespace, cluster }) => {
      const home = kind === 'Namespace' ? name : namespace;
      return home ? [namespaceRef(home, cluster)] : [];
    }),
    ...applications.flatMap(application => {
      const { namespace } = application.spec.destination ?? {};
      const destination = draft.graph.destinationOf(application);
      return namespace && destination
        ? [namespaceRef(namespace, destination.cluster)]
        : [];
    }),
    ...namespacesOf(earlier),
  ];
  return {
    roots: sortedRefs(roots),
    spares: [...spared].map(([object, why]) => ({ ref: toRef(object), why })),
    ...recordNamespaces(namespaces),
    projects: uniqueBy(
      [...projects.map(toRef), ...(earlier?.projects ?? [])],
      refKey,
    ),
  };
}

/** What the target, or else the entity, consists of: what it provably owns, and nothing that it merely uses or lists. */
export function componentOf(
  draft: Draft,
  target: ClusterObject | undefined,
  earlier: EarlierRemoval | undefined,
): Component {
  const { graph, request } = draft;
  const id = request.entity
    ? request.entity.selection.id
    : target?.labels[ID_LABEL];
  const spared = new Map<ClusterObject, string>();
  const isOurs = (object: ClusterObject) => {
    const otherId =
      id && object.labels[ID_LABEL] !== id
        ? object.labels[ID_LABEL]
        : undefined;
    if (otherId)
      spared.set(object, `It is labelled for the component ${code(otherId)}.`);
    return !otherId;
  };
  const ownChildrenOf = (object: ClusterObject) =>
    childrenOf(draft, object).filter(isOurs);
  const seeds =
    (target
      ? narrowToScope(draft, [target, ...labelMatesOf(draft, target)])
      : request.entity && selectedRoots(draft, request.entity.selection)) ?? [];
  const leftOver = draft
    .findLive(earlier?.removes ?? [])
    .filter(
      object =>
        (!isToolRecord(object) || plainReleaseOf(graph, object)) &&
        !seeds.includes(object) &&
        (request.entity?.selection.labels || isOurs(object)),
    );
  const helm = plainReleaseParts(draft, {
    seeds: new Set([...seeds, ...leftOver]),
    id,
    earlier,
  });
  for (const [object, why] of helm.spared) spared.set(object, why);
  const core = reachable(
    [
      ...seeds,
      ...leftOver,
      ...helm.members.filter(
        object => seeds.includes(object) || isOurs(object),
      ),
      ...(draft.confirmed?.strandedIn(graph) ?? []),
    ],
    ownChildrenOf,
  );
  const lateHooks = [
    ...argoHooksOf(draft, core),
    ...podsWithoutJob(draft).filter(pod => !core.has(pod)),
  ].filter(isOurs);
  const own = reachable(
    [...core, ...lateHooks, ...jobsOnClaims(graph, core, id)],
    ownChildrenOf,
  );
  const ordered = [...own].sort((a, b) => compareText(a.key, b.key));

  spareAsBefore(draft, own, spared, earlier);
  spareCopies(draft, own, spared, earlier);
  spareUnverified(draft, own, spared, earlier);
  spareWhatMustStay(draft, ordered, spared);

  const hookRemains = unique([
    ...hookRemainsOf(draft, own, earlier),
    ...lateHooks,
  ]).filter(object => !spared.has(object));
  const ofHooks = reachable(hookRemains, hook => graph.targetsOf(hook, 'owns'));
  const { records } = helm;
  const members = ordered.filter(
    object =>
      !spared.has(object) && !ofHooks.has(object) && !records.includes(object),
  );
  const tops = members.filter(
    object =>
      !graph
        .sourcesOf(object, 'owns', 'manages')
        .some(parent => own.has(parent)),
  );
  const roots = tops.length > 0 ? tops : records.slice(-1);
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
    hookRemains,
    records,
    spared,
    record: recordOf(draft, roots, [...ordered, ...records], spared),
    earlier,
  };
}
