import { gitOpsKinds } from '../../cluster/graph/destinations';
import { namesListedBy } from '../../cluster/graph/inventoryOf';
import { isManagedBy, manifestOf } from '../../cluster/holdingsOf';
import { Application, sourcesOf } from '../../cluster/kinds/argo/Application';
import { ApplicationSet } from '../../cluster/kinds/argo/ApplicationSet';
import { fluxSourceKinds } from '../../cluster/kinds/flux/FluxSource';
import { HelmRelease } from '../../cluster/kinds/flux/HelmRelease';
import { Kustomization } from '../../cluster/kinds/flux/Kustomization';
import { sourceOf } from '../../cluster/kinds/flux/sourceOf';
import { named, titled } from '../../cluster/kinds/named';
import { storedRevisionsOf } from '../../cluster/storedRevisionsOf';
import type { ClusterObject } from '../../model/ClusterObject';
import {
  keyWithinCluster,
  kindKey,
  type Ref,
  refKey,
  toRef,
} from '../../model/Ref';
import { append } from '../../model/util/collections';
import { code, listed, sentences } from '../../model/util/wording';
import { identityOf } from '../draft/Confirmed';
import type { Draft } from '../draft/Draft';
import type { WaitStep } from '../draft/Plan';
import { SET_ANSWER_SECONDS, sortedRefs } from '../draft/waitSteps';
import { guardUnseenManager, lookForManagerOf } from '../guards/unseenManagers';
import { isFluxRoot } from '../removal/fluxAccess';
import {
  describeSetPolicy,
  isPlainList,
  namesOutright,
  whySetMayGenerate,
  whySetWouldMissTheChange,
} from './applicationSets';
import {
  cannotRenderGit,
  warnOfPruning,
  whyArgoWouldMissTheChange,
} from './argoParents';
import type { Component } from './componentOf';
import { warnOfOtherClusters } from './warnOfOtherClusters';
import { whyFluxWouldMissTheChange } from './whyFluxWouldMissTheChange';

function stillLists(parent: ClusterObject, member: Ref): boolean {
  const key = keyWithinCluster(member);
  return Application.is(parent)
    ? (parent.status.resources ?? []).some(
        ({ group = '', kind = '', namespace, name = '', requiresPruning }) =>
          !requiresPruning && refKey({ group, kind, namespace, name }) === key,
      )
    : namesListedBy(parent).some(ref => refKey(ref) === key);
}

/** Whether the parent still wants this member, and so would create it again. `live` is what has its name now. */
export function wouldRecreate(
  parent: ClusterObject,
  member: Ref,
  live: ClusterObject | undefined,
): boolean {
  if (parent.deletionTimestamp) return false;
  if (ApplicationSet.is(parent)) {
    // Any other set is given time to answer by a wait, or by the check that nothing comes back.
    const canTell = isPlainList(parent) || (live && !live.deletionTimestamp);
    return Boolean(canTell && whySetMayGenerate(parent, member, live));
  }
  if (cannotRenderGit(parent) || stillLists(parent, member)) return true;
  // A release may list nothing, and removes the object itself.
  return (
    !Application.is(parent) &&
    !Kustomization.is(parent) &&
    live !== undefined &&
    !live.deletionTimestamp
  );
}

/** That a member has gone does not take it out of Git. */
function addParentsOfGoneMembers(
  draft: Draft,
  { going, staying, earlier }: Component,
  parents: Map<ClusterObject, Ref[]>,
): void {
  const { graph } = draft;
  const gone = (earlier?.removes ?? []).filter(
    ref => !graph.find({ ...ref, uid: undefined }),
  );
  if (gone.length === 0) return;
  const own = new Set([...going, ...staying]);
  for (const parent of graph.clusters.flatMap(cluster =>
    gitOpsKinds.flatMap(kind => cluster.list(kind)),
  )) {
    if (own.has(parent) || parent.deletionTimestamp) continue;
    const recorded = HelmRelease.is(parent)
      ? manifestOf(storedRevisionsOf(graph, parent)[0])?.objects ?? []
      : [];
    for (const ref of gone)
      if (
        graph.destinationOf(parent) === graph.of(ref) &&
        (stillLists(parent, ref) ||
          recorded.some(entry => refKey(entry) === refKey(ref)))
      )
        append(parents, parent, ref);
  }
  for (const ref of gone.filter(one => kindKey(one) === kindKey(Application)))
    for (const set of graph.of(ref).listIn(ApplicationSet, ref.namespace))
      if (!set.deletionTimestamp && namesOutright(set, ref))
        append(parents, set, ref);
}

/** Each parent outside the component that would bring some of it back, with what it would. */
export function sharedParents(
  draft: Draft,
  component: Component,
): Map<ClusterObject, Ref[]> {
  const { roots, going, staying, earlier } = component;
  const { graph } = draft;
  const own = new Set([...going, ...staying]);
  const parents = new Map<ClusterObject, Ref[]>();
  const wasOurs = new Set(earlier?.removes.map(identityOf));
  for (const member of own) {
    const managers = graph.sourcesOf(member, 'manages');
    const owners = graph
      .sourcesOf(member, 'owns')
      .filter(owner => !own.has(owner) && !owner.deletionTimestamp);
    const isOwnedWithin = graph
      .sourcesOf(member, 'owns')
      .some(owner => own.has(owner));
    for (const parent of isOwnedWithin
      ? []
      : [
          ...managers.filter(
            manager => !own.has(manager) && isManagedBy(graph, manager, member),
          ),
          ...owners.filter(ApplicationSet.is),
        ]) {
      if (wouldRecreate(parent, member, member))
        append(parents, parent, member);
    }
    for (const set of owners.filter(ApplicationSet.is)) {
      const policy = describeSetPolicy(set, member);
      if (policy) draft.warn('parent-does-not-prune', policy, set);
    }
    for (const owner of owners.filter(one => !ApplicationSet.is(one))) {
      draft.block(
        'outside-inventory',
        `${titled(member)} belongs to ${named(
          owner,
        )}, which is not part of the component and would keep it or create it again.`,
        member,
      );
    }
    if (roots.includes(member) && !member.deletionTimestamp) {
      if (wasOurs.has(identityOf(member))) lookForManagerOf(draft, member);
      else guardUnseenManager(draft, member);
    }
  }
  addParentsOfGoneMembers(draft, component, parents);
  return parents;
}

function whereInGit(draft: Draft, parent: ClusterObject): string {
  if (Application.is(parent)) {
    return (
      listed(
        sourcesOf(parent).map(
          ({ repoURL, path, chart }) =>
            `${code(path ?? chart ?? '.')} of ${code(
              repoURL ?? 'its repository',
            )}`,
        ),
        'or',
      ) || 'its source'
    );
  }
  if (ApplicationSet.is(parent))
    return `what the generators of ${named(parent)} read`;
  if (!Kustomization.is(parent))
    return `the chart or the values of ${named(parent)}`;
  const source = sourceOf(parent);
  if (source) draft.wishRead(source, source.namespace, parent);
  const url = fluxSourceKinds
    .map(
      kind =>
        draft.graph
          .of(parent)
          .get(
            kind,
            source?.namespace,
            kind.kind === source?.kind ? source.name : undefined,
          )?.spec.url,
    )
    .find(Boolean);
  return `${code(parent.spec.path ?? './')} of ${
    url ? code(url) : named(source ?? { kind: 'source', name: 'unknown' })
  }`;
}

/** Says why the wait would not end as things stand, if it would not. */
function describeObstacle(
  draft: Draft,
  parent: ClusterObject,
): string | undefined {
  const why =
    (Application.is(parent) && whyArgoWouldMissTheChange(parent)) ||
    (ApplicationSet.is(parent) && whySetWouldMissTheChange(parent)) ||
    (isFluxRoot(parent) && whyFluxWouldMissTheChange(draft, parent));
  return why
    ? `The wait for Git cannot end as things stand: ${named(
        parent,
      )} would not see the change, because ${why}.`
    : undefined;
}

/** A shared parent is never paused, since that would pause other teams too. The plan waits for a change in Git instead. */
export function waitUntilOutOfGit(
  draft: Draft,
  parent: ClusterObject,
  members: Ref[],
): WaitStep {
  const why = `Remove ${listed(members.map(named))} from ${whereInGit(
    draft,
    parent,
  )}. Until then ${named(parent)} would bring it back, so the operation waits.`;
  draft.warn(
    'shared-parent',
    `${why} Do not merge that change before the operation is waiting for it.`,
    parent,
  );
  const obstacle = describeObstacle(draft, parent);
  if (obstacle) draft.warn('wait-cannot-end', obstacle, parent);
  warnOfOtherClusters(draft, parent, members);
  if (Application.is(parent)) warnOfPruning(draft, parent, members);
  const set = ApplicationSet.is(parent) ? parent : undefined;
  const policies = members.map(ref => {
    const application = draft.graph.find(ref);
    return set && application && describeSetPolicy(set, application);
  });
  return {
    verb: 'wait',
    purpose: 'wait',
    ref: toRef(parent),
    why: sentences(why, ...policies),
    until: {
      type: 'out-of-git',
      parent: toRef(parent),
      refs: sortedRefs(members),
    },
    ...(set && !isPlainList(set) && { settleSeconds: SET_ANSWER_SECONDS }),
  };
}
